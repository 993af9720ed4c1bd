import { ALERT_RULES } from '../../alerts/alerts.ts';
import { append } from '../../core/append.ts';
import { writeAtomically } from '../../files/write-atomically.ts';
import type { Cell } from '../../output/csv.ts';
import { csvLines } from '../../output/csv.ts';
import type { PastHarm } from '../../store/alerts.ts';
import { changesHtml } from './html.ts';
import type { ChangesReport, PastAlert } from './report.ts';

const COLUMNS = ['at', 'url', 'field', 'before', 'after'] as const;

export function writeChangesReports(
  paths: readonly string[],
  changes: Omit<ChangesReport, 'createdAt' | 'alerts'>,
  harms: readonly PastHarm[],
): void {
  const report = { ...changes, createdAt: new Date().toISOString(), alerts: pastAlertsOf(harms) };
  const rows = (): Cell[][] => changes.events.map((event) => COLUMNS.map((column) => event[column]));
  for (const path of paths)
    writeAtomically(path, /\.csv$/i.test(path) ? csvLines(COLUMNS, rows()) : changesHtml(report));
}

function pastAlertsOf(harms: readonly PastHarm[]): PastAlert[] {
  const byRun = new Map<string, PastHarm[]>();
  for (const harm of harms) append(byRun, harm.at, harm);
  return [...byRun].flatMap(([at, ofRun]) =>
    ALERT_RULES.flatMap(({ name: rule, severity, matters, watch: { headline } }) => {
      const urls = ofRun
        .filter((harm) => harm.rule === rule)
        .map(({ url, cause, status, curedAt }) => ({ url, cause, status, curedAt }));
      return urls.length > 0 ? { at, rule, severity, headline, matters, urls } : [];
    }),
  );
}
