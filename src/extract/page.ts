import type { Element } from 'domhandler';
import type { Content, Directives, Links } from '../core/outcome.ts';
import { shorten } from '../core/text.ts';
import { MAX_URL_LENGTH } from '../url/normalise.ts';
import { Site, type SiteAddress } from '../url/site.ts';
import { decodePage, encodeQuery, encodingOfPage } from './encoding.ts';
import { digestOf, loadFact, type ParsedPage, type Served } from './fact.ts';
import { isChallengePage } from './facts/challenge.ts';
import { modified } from './facts/dates.ts';
import { description } from './facts/description.ts';
import { device } from './facts/device.ts';
import { directives } from './facts/directives.ts';
import { ECHO_QUERIES, echoFreeDigestOf } from './facts/echo.ts';
import { framework } from './facts/framework.ts';
import { pageLinks } from './facts/links.ts';
import { hasLoadMore } from './facts/load-more.ts';
import { readOwnWords } from './facts/own-words.ts';
import { platformMark } from './facts/platform.ts';
import { schemas } from './facts/schemas.ts';
import { searchFields } from './facts/search-forms.ts';
import { isShellPage } from './facts/shell.ts';
import { isLittleButItsForm, signInField } from './facts/sign-in.ts';
import { sitemapLinks } from './facts/sitemap-links.ts';
import { readWords } from './facts/words.ts';
import { readJsonLd } from './json-ld.ts';
import { keepFor } from './keep.ts';
import type { MainText } from './main-content.ts';
import { htmlParser, type Tree } from './parse.ts';
import type { Query } from './query.ts';
import { query, sourceTextIn, textIn } from './query.ts';
import { parseWhole } from './whole-tree.ts';

/** Raise this when the same bytes would be read differently, so that what older runs saved is not reused. */
export const EXTRACTOR_VERSION = 7;

/** All that decides what is read from a page. JSON-safe, since threads and workers get it too. */
export interface ReadOptions {
  readonly site: SiteAddress;
  /** The names of the facts to read, beside those that every crawl needs. */
  readonly facts: readonly string[];
  readonly contentSelector?: string | undefined;
}

export interface PageBody {
  /** The crawled URL. */
  readonly url: string;
  readonly bytes: Uint8Array;
  readonly contentType: string | undefined;
  /** For a rendered DOM, whose bytes are UTF-8: the encoding that its queries are sent in. */
  readonly queryEncoding?: string;
  readonly served?: Served | undefined;
}

export interface Reading {
  readonly content: Content;
  readonly links: Links;
}

const TITLE = query('title:not(svg *, math *)', { keepsText: true });
const BASE = query('base[href]');
const META = query('meta');
const JSON_LD = query('script[type*="ld+json" i]', { keepsText: true });
const ROOT = query('html');
const ALWAYS_READ = [
  pageLinks,
  directives,
  modified,
  device,
  platformMark,
  signInField,
  searchFields,
  schemas,
  description,
  framework,
  sitemapLinks,
];
const NOSCRIPT = /<noscript(?=[\s>])/i;
/** Such as "Loading, please wait". */
const MOST_WORDS_OF_A_SHELL = 3;
const HASH_ROUTE = /\shref=["']?[\w./]{0,100}#!?\/\w/;
/** Such as `{{ url }}`, `${url}`, `<%= url %>` or `{width}`. Braces around a GUID or JSON are real. */
const UNFILLED_TEMPLATE = /\{[{%]|%7B%7B|\$\{|<%|\{[a-z_][\w.]{0,23}\}/i;

export async function pageReader(options: ReadOptions): Promise<(body: PageBody) => Reading> {
  const site = new Site(options.site);
  const facts = await Promise.all(options.facts.map(loadFact));
  const parse = htmlParser(
    keepFor([
      ROOT,
      TITLE,
      BASE,
      META,
      JSON_LD,
      ...ECHO_QUERIES,
      ...[...ALWAYS_READ, ...facts].flatMap(({ queries }) => queries),
    ]),
  );
  const { contentSelector } = options;
  // The full cheerio is slow to load, so only a run with a selector pays for it.
  const selectContent =
    contentSelector === undefined
      ? undefined
      : (await import('./selected-content.ts')).selectionReader(contentSelector);

  /** A forum that scripts fill may have all its words in `<noscript>`. They count for changes, and not as the page's text. */
  function wordsInNoscript(page: ParsedPage, fingerprint: string): Pick<Content, 'fingerprint' | 'passages'> {
    const { html, title } = page;
    const inside = html
      .split(NOSCRIPT)
      .slice(1)
      .map((rest) => `<div ${rest.split(/<\/noscript/i, 1)[0]}</div>`);
    const main = parse(inside.join('') + page.main.text.replaceAll('<', ' '), false).main.read();
    const shown = readWords({ title, main });
    return { fingerprint: `${fingerprint}!${shown.fingerprint.replace('.', '')}`, passages: shown.passages };
  }

  return (body) => {
    const html = decodePage(body.bytes, body.contentType);
    const isXhtml = /xhtml/i.test(body.contentType ?? '');
    // This comes first so that its document can be freed before the next tree is built.
    const selection = selectContent?.(html, isXhtml);
    const tree = parse(html, isXhtml);
    const page = parsedPage(tree, body, { html, isXhtml }, site, selection?.main);
    const { links, ...ofLinks } = pageLinks.read(page);
    const words = readWords(page);
    const dates = modified.read(page);
    const pageDirectives = directives.read(page);
    const hasScripts = (tree.byName.get('script')?.length ?? 0) > page.select(JSON_LD).length || undefined;
    const hasPassword = signInField.read(page);
    const content: Content = {
      title: page.title && shorten(page.title, 500),
      description: description.read(page),
      schemas: schemas.read(page),
      language: page.select(ROOT)[0]?.attribs.lang?.trim().slice(0, 20).toLowerCase(),
      digest: digestOf(body.bytes),
      // Skipped when a canonical already identifies the page, and for a page without text, which only its echoes identify.
      echoFreeDigest:
        pageDirectives?.canonicals || words.textHash === 0 ? undefined : echoFreeDigestOf(page, words.fingerprint),
      minor: platformMark.read(page),
      hasPassword,
      isLittleButForm: (hasPassword && isLittleButItsForm(page, words.words)) || undefined,
      searchFields: searchFields.read(page),
      ownWords: mayBeListed(page.url, pageDirectives) ? readOwnWords(page, links) : undefined,
      ...words,
      ...(!selection?.main &&
        (words.words ?? 0) <= MOST_WORDS_OF_A_SHELL &&
        NOSCRIPT.test(html) &&
        wordsInNoscript(page, words.fingerprint)),
      selected: selection?.outcome,
      ...pageDirectives,
      ...dates,
      ...device.read(page),
      hasScripts,
      isShell: isShellPage(page, { hasScripts, ...words, ...pageDirectives }) || undefined,
      hasLoadMore: (hasScripts && hasLoadMore(page)) || undefined,
      isCut: tree.isCut || undefined,
      ...ofLinks,
      hasHashRoutes: (links.follow.length <= 1 && HASH_ROUTE.test(html)) || undefined,
      standsFor: isChallengePage(page, links, words)
        ? { kind: 'unreachable', status: 200, cause: 'challenge' }
        : framework.read(page),
      sitemaps: sitemapLinks.read(page),
      ...Object.fromEntries(facts.map((fact) => [fact.name, fact.read(page)])),
    };
    return { content, links };
  };
}

/** A quick look that spares work on pages that are plainly left out. The verdict is made elsewhere. */
function mayBeListed(url: string, { robots = [], canonicals = [url] }: Directives = {}): boolean {
  return canonicals.includes(url) && !robots.some((line) => /^noindex/i.test(line));
}

function parsedPage(
  tree: Tree,
  body: PageBody,
  { html, isXhtml }: { readonly html: string; readonly isXhtml: boolean },
  site: Site,
  selected: MainText | undefined,
): ParsedPage {
  const { elements, byName, main } = tree;
  const { url, bytes, contentType } = body;
  // The result is not cached, since a whole tree can take 100 MB.
  const wholeTree = (): Tree => parseWhole(html, isXhtml);
  const found = new Map<Query, Element[]>();
  const candidatesFor = ({ subjects }: Query): readonly Element[] =>
    subjects?.length === 1 ? (byName.get(subjects[0] as string) ?? []) : elements;
  const select: ParsedPage['select'] = (wanted) => {
    const matches = found.get(wanted) ?? candidatesFor(wanted).filter(wanted.matches);
    found.set(wanted, matches);
    return matches;
  };
  const base = select(BASE)[0]?.attribs.href;
  const fromBase = site.resolver(base === undefined ? url : site.baseOf(base.slice(0, MAX_URL_LENGTH + 1), url));
  let encoding = body.queryEncoding;
  const encodingOf = (): string => {
    encoding ??= encodingOfPage(bytes, contentType);
    return encoding;
  };
  const [title] = select(TITLE);
  const metaUnder = (name: string): string | undefined =>
    select(META)
      .find(
        ({ attribs }) =>
          attribs.content?.trim() &&
          [attribs.name, attribs.property, attribs.itemprop].some((key) => key?.trim().toLowerCase() === name),
      )
      ?.attribs.content?.trim();
  return {
    site,
    url: site.resolver(url)('') ?? url,
    html,
    wholeTree,
    title: (title && textIn(title)) || undefined,
    main: selected ?? main.read(),
    jsonLd: readJsonLd(select(JSON_LD).map((script) => sourceTextIn(script))),
    resolve: (href) => (UNFILLED_TEMPLATE.test(href) ? undefined : fromBase(encodeQuery(href, encodingOf))),
    served: body.served,
    select,
    tree,
    meta: (...names) => names.map(metaUnder).find(Boolean),
  };
}
