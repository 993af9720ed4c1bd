import { folderOf, noisePattern, normalise, originOf, parseHttpUrl } from './normalise.ts';

/** Two folders, each with its final slash: the one that is requested, and the one that it stands for. */
export interface SiteAddress {
  readonly crawled: string;
  readonly public: string;
  readonly stripParams: readonly string[];
}

/** Leading `../` or a slash, then segments that need no escaping and are no dot segments. */
const PLAIN_LINK = /^(\/|(?:\.\.\/)*)((?:[\w~-][\w.~-]*\/)*(?:[\w~-][\w.~-]*)?)$/;
/** An absolute link whose host is already in normal form: it has no port, escape or capital, and does not end in a number. */
const PLAIN_HOST = /^https?:\/\/((?:[a-z\d-]+\.)+[a-z]+)(?:[/?]|$)/;

/** Translates between the URLs that are requested and the URLs that are spoken of. Everywhere else, URLs are public. */
export class Site {
  readonly address: SiteAddress;
  readonly origin: string;
  readonly crawledOrigin: string;
  readonly #hosts: readonly string[];
  readonly #noise: RegExp;

  constructor(address: SiteAddress) {
    this.address = address;
    this.origin = originOf(address.public);
    this.crawledOrigin = originOf(address.crawled);
    this.#hosts = [address.public, address.crawled].map((url) => new URL(url).hostname);
    this.#noise = noisePattern(address.stripParams);
  }

  /** Whether a public URL in normal form is on the site's origin. */
  has(url: string): boolean {
    return url.startsWith(this.origin) && url[this.origin.length] === '/';
  }

  /** Whether a link leads to another host, as far as can be told without resolving it. */
  isPlainlyAway(href: string): boolean {
    const host = href.startsWith('http') ? PLAIN_HOST.exec(href)?.[1] : undefined;
    return host !== undefined && !this.#hosts.includes(host);
  }

  /** Where a public URL is fetched from. */
  toCrawled(url: string): string {
    const { crawled, public: open } = this.address;
    if (crawled === open || !this.has(url)) return url;
    return url.startsWith(open) ? crawled + url.slice(open.length) : this.crawledOrigin + url.slice(this.origin.length);
  }

  /** The public, normal form of any URL. */
  toPublic(parsed: URL): string {
    const url = normalise(parsed, this.#noise);
    if (url.startsWith('http:')) {
      const secure = `https${url.slice(4)}`;
      if (this.has(secure) || originOf(secure) === this.crawledOrigin) return this.#unmask(secure);
    }
    return this.#unmask(url);
  }

  /** Resolves the links of one page as a browser does. `base` is a crawled URL. Anything but http and https gives nothing. */
  resolver(base: string): (href: string) => string | undefined {
    const isOwn = this.address.crawled === this.address.public && this.has(base);
    const page = isOwn && PLAIN_LINK.test(base.slice(this.origin.length)) ? base : this.#resolve(base, undefined);
    if (page === undefined) return (href) => this.#resolve(href, undefined);
    const { origin } = this;
    const folder = folderOf(page);
    return (href) => {
      if (href === '' && isOwn) return page;
      // `new URL` costs more than all else that is done for a link, and most links do not need it.
      const plain = isOwn ? PLAIN_LINK.exec(href) : null;
      if (!plain) return this.#resolve(href, base);
      const lead = plain[1] as string;
      if (lead === '/') return origin + href;
      let end = folder.length;
      for (let up = 0; up < lead.length && end > origin.length + 1; up += 3) end = folder.lastIndexOf('/', end - 2) + 1;
      return folder.slice(0, end) + plain[2];
    };
  }

  /** The crawled URL that a page's `<base>` stands for. */
  baseOf(href: string, pageUrl: string): string {
    const url = this.#resolve(href, pageUrl);
    return url !== undefined && this.has(url) ? this.toCrawled(url) : (URL.parse(href, pageUrl)?.href ?? pageUrl);
  }

  #resolve(href: string, base: string | undefined): string | undefined {
    // A site that was built for its public path writes that path in its links, wherever it is served.
    const publicPath = this.address.public.slice(this.origin.length);
    const isPublic = publicPath !== '/' && href.startsWith(publicPath) && base?.startsWith(this.address.crawled);
    const staysInside =
      this.address.crawled !== `${this.crawledOrigin}/` &&
      href.startsWith(this.address.crawled.slice(this.crawledOrigin.length));
    const parsed = parseHttpUrl(href, isPublic && !staysInside ? this.origin : base);
    return parsed && this.toPublic(parsed);
  }

  #unmask(url: string): string {
    const { crawled, public: open } = this.address;
    if (
      crawled === open ||
      (this.origin === this.crawledOrigin && url.startsWith(open) && open.length > crawled.length)
    )
      return url;
    if (url.startsWith(crawled)) return open + url.slice(crawled.length);
    return originOf(url) === this.crawledOrigin ? this.origin + url.slice(this.crawledOrigin.length) : url;
  }
}

/** Whether a redirect only moves a site to https, or between its apex and `www`. */
export function isSameSiteMove(from: string, to: string): boolean {
  const [a, b] = [new URL(from), new URL(to)];
  const apex = (url: URL): string => url.hostname.replace(/^www\./, '');
  if (apex(a) !== apex(b) || a.origin === b.origin) return false;
  return a.protocol === b.protocol ? a.port === b.port : b.protocol === 'https:';
}

export function isSameSite(from: string, to: string): boolean {
  return originOf(from) === originOf(to) || isSameSiteMove(from, to);
}

/** The same for two URLs of which either may be the older one. */
export function areOneSite(one: string, other: string): boolean {
  return isSameSite(one, other) || isSameSite(other, one);
}
