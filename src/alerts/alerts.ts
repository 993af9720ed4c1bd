// Finds what a run has lost since the last published one.

import { blockedForEngine } from '../audit/rules/blocked-for-engine.ts';
import { lostContent } from '../audit/rules/lost-content.ts';
import { lostMarkup } from '../audit/rules/lost-markup.ts';
import { lostPage } from '../audit/rules/lost-page.ts';
import { missingTitle } from '../audit/rules/missing-title.ts';
import { serverError } from '../audit/rules/server-error.ts';
import type { AlertRule } from '../audit/watch.ts';
import type { Alert } from '../core/model.ts';
import { count, grouped } from '../core/text.ts';
import type { CrawlJob } from '../crawl/context.ts';
import type { Crawled } from '../crawl/crawled.ts';
import { pageChanges } from '../history/changes.ts';
import { type AlertNews, type Harm, openHarms } from '../store/alerts.ts';
import { robotsChanged } from './robots-changed.ts';
import { watchedOf } from './watched.ts';

/** The worst first. */
export const ALERT_RULES: readonly AlertRule[] = [
  lostPage,
  blockedForEngine,
  serverError,
  lostContent,
  lostMarkup,
  missingTitle,
  robotsChanged,
];

const MAX_URLS = 20;
const MAX_CAUSES = 5;

/** Call it before the run is promoted, which forgets the run before. */
export function findHarm(job: CrawlJob, crawled: Crawled): AlertNews {
  const run = watchedOf(job, crawled);
  const isCured = new Map(ALERT_RULES.map(({ name, watch }) => [name, watch.curedIn(run)]));
  const open = openHarms(job.state.db);
  const cured = new Set(open.filter((harm) => isCured.get(harm.rule)?.(harm)));
  // A page in its grace shows its loss twice: when it is first seen, and when it is believed.
  const known = new Set(
    open.filter((harm) => !cured.has(harm) && !harm.before).map(({ rule, url }) => `${rule} ${url}`),
  );

  const harms: Harm[] = [];
  for (const { page, ...change } of pageChanges(job.state, crawled.pages, job.previous)) {
    if (!page || change.before?.reason !== null) continue;
    // The run that put a page in its grace raised this alert, even if no state remembers that.
    const { failedRuns, isReplaced } = change.before;
    if (failedRuns) known.add(`${(isReplaced ? lostPage : serverError).name} ${page.url}`);
    for (const { name: rule, watch } of ALERT_RULES) {
      const found = watch.ofPage?.({ ...change, page }, run);
      if (found && !known.has(`${rule} ${page.url}`)) harms.push({ rule, url: page.url, ...found });
    }
  }
  const undone = new Set(Array.from(cured, ({ rule, url }) => `${rule} ${url}`));
  for (const { name: rule, watch } of ALERT_RULES)
    for (const found of watch.ofSite?.(run) ?? [])
      harms.push({ rule, ...found, isRepair: undone.has(`${rule} ${found.url}`) });
  return { harms: harms.sort((a, b) => Number(a.url > b.url) - Number(a.url < b.url)), cured: [...cured] };
}

export function alertsOf(harms: readonly Harm[]): Alert[] {
  return ALERT_RULES.flatMap(({ name: rule, severity, watch }) => {
    const own = harms.filter((harm) => harm.rule === rule);
    if (own.length === 0) return [];
    const urls = own.slice(0, MAX_URLS).map(({ url }) => url);
    return { rule, severity, message: `${watch.headline}: ${describeCauses(own)}.`, count: own.length, urls };
  });
}

function describeCauses(harms: readonly Harm[]): string {
  const tally = new Map<string, number>();
  for (const { cause } of harms) tally.set(cause, (tally.get(cause) ?? 0) + 1);
  const causes = [...tally].sort((a, b) => b[1] - a[1]);
  const named = causes
    .slice(0, MAX_CAUSES)
    .map(([cause, n]) => (causes.length > 1 ? `${grouped(n)} × ${cause}` : cause));
  const rest = causes.slice(MAX_CAUSES).reduce((sum, [, n]) => sum + n, 0);
  return named.join('; ') + (rest > 0 ? `; and ${count(rest, 'more page')}` : '');
}
