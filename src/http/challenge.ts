// Tells a bot protection's answer from the site's own.
import { type Reply, readSome } from './fetch.ts';

/** Cloudflare, AWS WAF, Vercel and SiteGround send these only in place of a page. */
const HEADERS = ['cf-mitigated', 'x-amzn-waf-action', 'x-vercel-mitigated', 'sg-captcha'];
/** Sucuri answers 307, without a Location. */
const REFUSALS = [307, 403, 405, 429, 503];
const WORDS =
  /just a moment|checking your browser|attention required|challenge-platform\/h\/|captcha-delivery|are you a robot|you are (?:a )?human|not a bot|<title>[^<]{0,100}captcha/i;

interface VendorMark {
  readonly vendor: string;
  /** A part of `mark` that is quick to search for. */
  readonly word: string;
  readonly mark: RegExp;
  readonly onlyWithoutLinks?: true;
  /** What a healthy page with the same mark has, and the challenge lacks. */
  readonly unless?: RegExp;
}

/** What each vendor writes into its challenge, in any language. Healthy pages load some of these scripts too, but they have links. */
const MARKS: readonly VendorMark[] = [
  { vendor: 'Imperva', word: '_Incapsula', mark: /src=["']?\/_Incapsula_Resource/, onlyWithoutLinks: true },
  { vendor: 'Akamai', word: 'verify=', mark: /<meta[^<>]{0,100}refresh[^<>]{0,2200}bm-verify=/i },
  { vendor: 'Sucuri', word: '_cloudproxy', mark: /sucuri_cloudproxy_js\s*=/, onlyWithoutLinks: true },
  { vendor: 'Anubis', word: '_challenge', mark: /<\w+\s(?:[^<>]{0,200}\s)?id=["']?anubis_challenge\b/ },
  {
    vendor: 'Fastly',
    word: '/_fs-ch-',
    // The two files that are left out are those that a site embeds in its own pages.
    mark: /<title>\s*Client Challenge|\/_fs-ch-[\w-]*\/(?!challenge\.js|assets\/script\.js)/,
    onlyWithoutLinks: true,
  },
  { vendor: 'Alibaba', word: 'acw_sc__v2', mark: /acw_sc__v2["'=]/, onlyWithoutLinks: true },
  {
    vendor: 'Alibaba',
    word: 'aliyun_waf_aa',
    mark: /<meta[^<>]{0,200}name=["']?aliyun_waf_aa/,
    onlyWithoutLinks: true,
  },
  { vendor: 'F5', word: 'bobcmn', mark: /window\[["']bobcmn["']\]/, onlyWithoutLinks: true },
  {
    vendor: 'F5',
    word: '/TSPD/',
    mark: /src=["']?\/TSPD\//,
    onlyWithoutLinks: true,
    unless: /<title[^<>]{0,100}>\s*[^<\s]/i,
  },
];

export function hasChallengeMark(html: string, hasLinks: boolean): boolean {
  return MARKS.some(
    ({ word, mark, onlyWithoutLinks, unless }) =>
      !(onlyWithoutLinks && hasLinks) && html.includes(word) && mark.test(html) && !unless?.test(html),
  );
}

/** From the status and headers alone. No page answers a GET with 202, but several protections do. */
export function isMarkedAsChallenge({ status, headers }: Reply): boolean {
  // DataDome marks every answer of a site that it guards.
  return status === 202 || HEADERS.some((name) => name in headers) || (status === 403 && 'x-datadome' in headers);
}

/** The start of the body of an answer that may be a challenge, and otherwise nothing. The body cannot be read again afterwards. */
export async function openingOfRefusal(reply: Reply): Promise<string> {
  if (!isMarkedAsChallenge(reply) && REFUSALS.includes(reply.status))
    return (await readSome(reply.body, 16 * 1024).catch(() => '')).toString();
  await reply.discard();
  return '';
}

/** `opening` is from `openingOfRefusal`. */
export function isChallenge(reply: Reply, opening: string): boolean {
  return isMarkedAsChallenge(reply) || WORDS.test(opening) || hasChallengeMark(opening, /<a\s/i.test(opening));
}

export function isFromShopify({ headers }: Reply): boolean {
  return (
    'x-shopid' in headers ||
    'x-shopify-stage' in headers ||
    /shopify/i.test(`${headers['powered-by']} ${headers.server}`)
  );
}
