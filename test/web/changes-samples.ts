import type { HistoryEvent } from '../../src/core/model.ts';
import { changesHtml } from '../../src/reports/changes/html.ts';
import type { ChangesReport, PastAlert } from '../../src/reports/changes/report.ts';

export const SITE = 'https://shop.example/';
export const htmlOf = (report: ChangesReport) => [...changesHtml(report)].join('');
export const day = (n: number) => new Date(Date.UTC(2026, 2, 1, 6) + (n - 1) * 86_400_000).toISOString();

type Value = HistoryEvent['before'];
export const event = (n: number, path: string, field: HistoryEvent['field'], before: Value, after: Value) => ({
  at: day(n),
  url: SITE + path,
  field,
  before,
  after,
});

export const alert = (
  n: number,
  headline: string,
  urls: [path: string, causeOrStatus: string | number, cured?: number][],
): PastAlert => ({
  at: day(n),
  rule: 'some-rule',
  severity: 'error',
  headline,
  matters: 'These pages drop out of search results, and their visitors are lost.',
  urls: urls.map(([path, cause, cured]) => ({
    url: SITE + path,
    cause: String(cause),
    status: typeof cause === 'number' ? cause : null,
    curedAt: cured ? day(cured) : null,
    closedAs: cured ? 'fixed' : null,
  })),
});

export const smallChanges = (): ChangesReport => ({
  site: SITE,
  mainFolder: '/',
  createdAt: day(30),
  publishedRuns: 30,
  refusedRuns: [],
  runs: Array.from({ length: 30 }, (_, i) => ({ at: day(i + 1), listed: i > 8 && i < 13 ? 700 : 1200 + i * 5 })),
  counts: { added: 150, changed: 4, removed: 5 },
  alerts: [
    alert(10, 'Pages are hidden from search engines', [
      ['blog/a', 'redirected to the home page', 14],
      ['blog/b', 'redirected to the home page', 12],
    ]),
    alert(
      20,
      'Pages are gone',
      Array.from({ length: 7 }, (_, i) => [`shoes/${i}`, 404, i < 3 ? 22 : undefined]),
    ),
    alert(25, 'Pages lost their description', [['about', 'lost its description']]),
  ],
  events: [
    event(2, 'blog/caf%C3%A9', 'verdict', null, 'listed'),
    event(10, 'blog/a', 'verdict', 'listed', 'noindex'),
    event(11, 'robots.txt', 'rules', 'Disallow: /kept\nAllow: /old', 'Disallow: /kept\nDisallow: /'),
    event(12, 'blog', 'title', 'News', 'Our blog'),
    event(15, '', 'content', 420, 31),
    event(16, 'shoes/1', 'markup', 'Product,hreflang', 'Product,BreadcrumbList'),
    event(17, 'shoes/2', 'canonical', null, `${SITE}shoes/1`),
    { ...event(20, 'shoes/4', 'verdict', 'listed', 'http-error'), status: 404 },
    event(25, 'about', 'description', 'Who we are', null),
  ],
});

/** The titles are made of scrambled words, so that they deflate no better than a real site's. */
export function largeChanges(size: number): ChangesReport {
  const word = (n: number) => (Math.imul((n % 19_997) + 1, 2_654_435_761) >>> 0).toString(36);
  const title = (n: number) => [3, 7, 11, 13, 17].map((factor) => word(n * factor)).join(' ');
  const each = <T>(length: number, make: (n: number) => T) => Array.from({ length }, (_, n) => make(n));
  return {
    ...smallChanges(),
    runs: each(size, (n) => ({ at: day(1 + n / 100), listed: n === 54_321 ? 0 : size + (n >> 2) })),
    alerts: each(500, (n) =>
      alert(
        1 + n * 2,
        'Pages are gone',
        each(20, (i) => [`gone/${n}-${i}`, 404]),
      ),
    ),
    events: each(size, (n) =>
      event(1 + Math.floor(n / 100), `part-${n % 1000}/${word(n)}-${n}.html`, 'title', title(n), title(n + 5000)),
    ),
  };
}
