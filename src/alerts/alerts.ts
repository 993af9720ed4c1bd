// The rules that raise alerts, and the alerts that their findings make.

import { blockedForEngine } from '../audit/rules/blocked-for-engine.ts';
import { lostContent } from '../audit/rules/lost-content.ts';
import { lostMarkup } from '../audit/rules/lost-markup.ts';
import { lostPage } from '../audit/rules/lost-page.ts';
import { missingTitle } from '../audit/rules/missing-title.ts';
import { serverError } from '../audit/rules/server-error.ts';
import type { AlertRule } from '../audit/watch.ts';
import { append } from '../core/append.ts';
import type { Alert, OpenAlert } from '../core/model.ts';
import { count, grouped } from '../core/text.ts';
import type { Harm, PastHarm } from '../store/alerts.ts';
import { robotsChanged } from './robots-changed.ts';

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

type Told = Pick<Harm, 'rule' | 'url' | 'cause'>;

export function alertsOf(harms: readonly Told[]): Alert[] {
  return ALERT_RULES.flatMap(({ name: rule, severity, watch }) => {
    const own = harms.filter((harm) => harm.rule === rule);
    if (own.length === 0) return [];
    const urls = own.slice(0, MAX_URLS).map(({ url }) => url);
    return { rule, severity, message: `${watch.headline}: ${describeCauses(own)}.`, count: own.length, urls };
  });
}

/** One for each rule and run, the oldest first. */
export function openAlertsOf(harms: readonly PastHarm[]): OpenAlert[] {
  const open = harms.filter(({ closedAs }) => closedAs === null);
  return harmsByRun(open).flatMap(({ at, ofRun }) => alertsOf(ofRun).map((alert) => ({ at, ...alert })));
}

export function harmsByRun(harms: readonly PastHarm[]): { at: string; ofRun: PastHarm[] }[] {
  const byRun = new Map<number, PastHarm[]>();
  for (const harm of harms) append(byRun, harm.run, harm);
  return Array.from(byRun.values(), (ofRun) => ({ at: (ofRun[0] as PastHarm).at, ofRun }));
}

function describeCauses(harms: readonly Told[]): string {
  const tally = new Map<string, number>();
  for (const { cause } of harms) tally.set(cause, (tally.get(cause) ?? 0) + 1);
  const causes = [...tally].sort((a, b) => b[1] - a[1]);
  const named = causes
    .slice(0, MAX_CAUSES)
    .map(([cause, n]) => (causes.length > 1 ? `${grouped(n)} × ${cause}` : cause));
  const rest = causes.slice(MAX_CAUSES).reduce((sum, [, n]) => sum + n, 0);
  return named.join('; ') + (rest > 0 ? `; and ${count(rest, 'more page')}` : '');
}
