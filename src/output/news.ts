import type { Entry } from '../core/entry.ts';
import { count, grouped } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';
import type { Crawled } from '../crawl/crawled.ts';
import { factIn } from '../extract/fact.ts';
import { news } from '../extract/facts/news.ts';
import { fitNews } from '../sitemap/extensions.ts';
import { MAX_NEWS } from '../sitemap/protocol.ts';
import { showUnicode } from '../url/escapes.ts';
import { Omissions } from './omissions.ts';

const NEWS_AGE_MS = 2 * 86_400_000;

/** The articles of the last two days; of more than a file may hold, the newest. */
export function newsEntriesOf({ pages, run }: Crawled, keepUnicode: boolean, warn: Warn): Entry[] {
  const nowMs = run.progressAt;
  const omissions = new Omissions();
  const recent: (Entry & { ms: number })[] = [];
  for (const { url, loc = url, outcome } of pages.each({ reason: null, outcomes: true })) {
    const article = factIn(outcome?.content, news);
    const dated = article && fitNews({ ...article, publication: '-', title: '-', language: 'en' });
    const ms = typeof dated === 'object' ? Date.parse(dated.publicationDate) : Number.NaN;
    if (!article || !(ms > nowMs - NEWS_AGE_MS && ms < nowMs + 86_400_000)) continue;
    const lines = [...(outcome?.content?.robots ?? []), ...(outcome?.headers?.robots ?? [])];
    if (lines.some((line) => /googlebot-news\s*:[^:]*\b(?:noindex|none)\b/i.test(line))) continue;
    for (const fitted of [omissions.keep(fitNews(article), 'news-incomplete', url)].flat())
      recent.push({ loc: keepUnicode ? showUnicode(loc) : loc, news: fitted, ms });
  }
  omissions.report(warn);
  if (recent.length <= MAX_NEWS) return recent;
  warn(
    'news-limit',
    `Of ${count(recent.length, 'recent article')}, the news sitemap holds the newest ${grouped(MAX_NEWS)}, which is all that Google allows.`,
  );
  const newest = new Set(recent.toSorted((a, b) => b.ms - a.ms).slice(0, MAX_NEWS));
  return recent.filter((entry) => newest.has(entry));
}
