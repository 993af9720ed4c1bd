// Made-up reports, for testing the HTML report without a crawl.

import { verdictOn } from '../../src/audit/conclusion.ts';
import type { Report } from '../../src/audit/report.ts';
import type { Finding, Page, Reason } from '../../src/core/model.ts';

type SamplePage = Omit<Page, 'id' | 'verdict'> & {
  title: string | null;
  responseMs: number | null;
  inlinks: number;
  linkedFrom: string[];
};
const crawled = (sample: SamplePage) => ({
  ...sample,
  outcome: { responseMs: sample.responseMs, content: { title: sample.title } },
});
const linksTo = ({ inlinks, linkedFrom }: SamplePage) => ({ total: inlinks, first: linkedFrom });

export const ORIGIN = 'https://shop.example';
const at = (path: string) => (path.startsWith('/') ? ORIGIN + path : path);

const ERRORS = {
  'broken-link': 'A link leads to a URL that answers with a client error, such as 404.',
  'server-error': 'A linked URL gives a server error or no answer.',
  'redirect-loop': 'A redirect comes back to where it began.',
  'canonical-broken': 'A page names a canonical URL that is not listed.',
  'sitemap-invalid': 'The sitemap breaks the protocol.',
};
const WARNINGS = {
  'link-to-redirect': 'A link leads to a redirect.',
  'duplicate-title': 'Several listed pages have the same title.',
  'missing-title': 'A page has no title.',
  'not-in-sitemap': 'An indexable page is missing from the sitemap.',
  'slow-page': 'A page is slow to answer.',
  'soft-404': 'A "not found" page is sent with 200.',
};
const RULES: Report['rules'] = Object.entries({ ...ERRORS, ...WARNINGS }).map(([name, means]) => ({
  name,
  title: `${name[0]?.toUpperCase()}${name.slice(1).replaceAll('-', ' ')}`,
  severity: name in ERRORS ? 'error' : 'warning',
  means,
  hidden: 0,
  fixedOn: name.includes('link') ? 'foundOn' : undefined,
  matters: 'Visitors meet a dead end, and search engines waste their visits.',
  fix: 'Correct or remove the link, or redirect the URL to the page that replaced it.',
}));

export function page(path: string, more: Partial<SamplePage> = {}): SamplePage {
  const foundOn = more.foundOn === undefined ? at('/') : more.foundOn && at(more.foundOn);
  const linkedFrom = more.linkedFrom?.map(at) ?? (foundOn ? [foundOn] : []);
  const usual = { reason: null, detail: null, status: 200, depth: 1, lastmod: null, title: null, responseMs: 80 };
  return { ...usual, url: at(path), listed: !more.reason, inlinks: linkedFrom.length, ...more, foundOn, linkedFrom };
}

export function finding(rule: string, path: string, message: string, foundOn: string[] = []): Finding {
  return {
    rule,
    severity: rule in ERRORS ? 'error' : 'warning',
    url: at(path),
    message,
    foundOn: foundOn.map(at),
    foundOnCount: foundOn.length,
  };
}

const compare = (a: string, b: string) => (a < b ? -1 : Number(a > b));

export function reportOf(pages: SamplePage[], given: Finding[] = []): Report {
  const rank = ({ rule }: Finding) => RULES.findIndex(({ name }) => name === rule);
  const findings = given.toSorted((a, b) => rank(a) - rank(b) || compare(a.url, b.url));
  const listed = pages.filter((one) => one.listed).length;
  const error = findings.filter(({ severity }) => severity === 'error').length;
  const totals = { error, warning: findings.length - error };
  const results = { findings, totals, listed, rules: RULES, notChecked: [], complete: true, gaps: [] };
  return {
    ...results,
    ...verdictOn(results, { failOn: 'error' }),
    site: `${ORIGIN}/`,
    address: { crawled: 'http://staging.example/', public: `${ORIGIN}/`, stripParams: [] },
    createdAt: '2026-03-14T09:26:53.000Z',
    pages: pages.length,
    faultOf: (one) => one,
    hiddenFaults: [],
    sourceOf: () => 'start',
    sitemap: 'written',
    isInSitemap: ({ listed }) => listed,
    eachPage: () => pages.toSorted((a, b) => compare(a.url, b.url)).map(crawled),
    linksTo,
  };
}

const TEAS = 'assam ceylon chai darjeeling earl-grey genmaicha jasmine keemun matcha oolong puer sencha'.split(' ');
const POSTS = 'brewing caffeine cold-brew harvest history kettles pairings storage tasting water'.split(' ');

function soundPages(): SamplePage[] {
  const titled = (name: string) => `${name[0]?.toUpperCase()}${name.slice(1)} | Leaf & Kettle`;
  return [
    page('/', { title: 'Leaf & Kettle', depth: 0, foundOn: null, linkedFrom: ['/about', '/blog/', '/teas/'] }),
    ...['about', 'blog/', 'contact', 'teas/'].map((name) => page(`/${name}`, { title: titled(name.replace('/', '')) })),
    ...TEAS.map((name, i) =>
      page(`/teas/${name}`, { title: titled(name), depth: 2, foundOn: '/teas/', responseMs: 90 + i * 22 }),
    ),
    ...POSTS.map((name, i) =>
      page(`/blog/2025/${name}`, {
        title: titled(name),
        depth: i < 4 ? 2 : 3,
        foundOn: i < 4 ? '/blog/' : '/blog/2025/brewing',
        responseMs: 110 + i * i * 7,
        lastmod: `2025-0${(i % 9) + 1}-12`,
      }),
    ),
    page(`/teas/${encodeURIComponent('龙井')}`, { title: titled('longjing'), depth: 2, foundOn: '/teas/' }),
  ];
}

export const healthyReport = () => reportOf(soundPages());

/** 40 pages, 7 errors and 18 warnings. */
export function smallReport(): Report {
  const gone = { reason: 'http-error', status: 404, detail: '404 Not Found' } as const;
  const moved = { reason: 'redirect', status: 301, detail: `301 to ${ORIGIN}/teas/` } as const;
  const teas = TEAS.map((name) => `/teas/${name}`);
  const pages = [
    ...soundPages(),
    page('/teas/rooibos', { ...gone, depth: 2, foundOn: '/teas/', inlinks: 12, linkedFrom: teas.slice(0, 10) }),
    page('/blog/2024/sale', { ...gone, depth: 4, foundOn: '/blog/2025/water' }),
    page('/jobs', { ...gone, depth: 2, foundOn: '/about' }),
    page('/stockists', { reason: 'unreachable', status: 503, detail: '503 Service Unavailable', responseMs: 1900 }),
    page('/shop', moved),
    page('/store', moved),
    page('/loop', { ...moved, detail: `301 to ${ORIGIN}/loop` }),
    page('/cart', { reason: 'robots', detail: 'Disallow: /cart', status: null, responseMs: null }),
    page('/login', { reason: 'noindex', detail: 'meta robots', title: 'Sign in' }),
    page('/teas/?sort=price', { reason: 'canonical', detail: `${ORIGIN}/all`, depth: 2, foundOn: '/teas/' }),
    page('/gifts', { title: 'Gifts', responseMs: 3400 }),
    page('/terms'),
  ];
  return reportOf(pages, [
    finding('broken-link', '/teas/rooibos', 'It answers 404 Not Found.', teas),
    finding('broken-link', '/blog/2024/sale', 'It answers 404 Not Found.', ['/blog/2025/water']),
    finding('broken-link', '/jobs', 'It answers 404 Not Found.', ['/about']),
    finding('server-error', '/stockists', 'It answers 503 Service Unavailable.', ['/']),
    finding('redirect-loop', '/loop', 'It redirects to itself.'),
    finding('canonical-broken', '/teas/?sort=price', `Its canonical, ${ORIGIN}/all, is not listed.`),
    finding('sitemap-invalid', '/sitemap.xml', 'Line 14: "yesterday" is not a date.'),
    ...['/shop', '/store'].map((path) => finding('link-to-redirect', path, 'It redirects to /teas/.', ['/'])),
    ...POSTS.map((name) => finding('not-in-sitemap', `/blog/2025/${name}`, 'The sitemap does not list it.')),
    ...teas.slice(0, 4).map((path) => finding('duplicate-title', path, '4 pages have the title "Tea".')),
    finding('missing-title', '/terms', 'It has no title.'),
    finding('slow-page', '/gifts', 'It took 3,400 ms.'),
  ]);
}

/** Twice as many findings as pages, and half the pages in one folder. Pages are made as they are read. */
export function largeReport(size: number): Report {
  const words = [...TEAS, ...POSTS];
  const mixed = (n: number) => Math.imul(n ^ (n >>> 7) ^ 0x5bd1, 0x9e3779b1) >>> 9;
  const phrase = (n: number) => [1, 2, 3, 4].map((k) => words[mixed(mixed(n) + k) % words.length]);
  const folder = (n: number) => (n < size / 2 ? `blog/${1000 + Math.floor(n / 500)}` : 'products');
  const urls = Array.from({ length: size }, (_, n) =>
    at(n === 0 ? '/' : `/${folder(n)}/${String(n).padStart(6, '0')}-${phrase(n).join('-')}`),
  );
  const others = (n: number, length: number) =>
    Array.from({ length }, (_, k) => urls[mixed(n * 31 + k) % size] as string).sort();
  const reasons: Reason[] = ['http-error', 'redirect', 'noindex', 'canonical', 'robots', 'duplicate', 'trap'];
  const reasonOf = (n: number) => reasons[(n + 39) % 40] ?? null;
  const findings = urls.flatMap((url, n) => [
    finding('duplicate-title', url, `${2 + (n % 7)} pages have the title "${phrase(n).join(' ')}".`),
    reasonOf(n) === 'http-error'
      ? finding('broken-link', url, 'It answers 404 Not Found.', others(n, n % 1000 === 1 ? 1000 : 5))
      : finding('not-in-sitemap', url, 'The sitemap does not list it.'),
  ]);
  return {
    ...reportOf([], findings),
    pages: size,
    listed: urls.filter((_, n) => reasonOf(n) === null).length,
    linksTo,
    *eachPage() {
      for (const [n, url] of urls.entries())
        yield crawled(
          page(url, {
            reason: reasonOf(n),
            title: `${phrase(n).join(' ')} | Leaf & Kettle`,
            depth: Math.floor(Math.log2(n + 1) / 2),
            foundOn: n === 0 ? null : (urls[n >> 2] as string),
            responseMs: 40 + Math.floor(40_000 / (10 + (mixed(n) % 900))),
            lastmod: `2025-0${1 + (mixed(n) % 9)}-${10 + (n % 19)}`,
            inlinks: 10 + (n % 90),
            linkedFrom: others(n, 10),
          }),
        );
    },
  };
}
