import { ALERT_RULES, harmsByRun } from '../../alerts/alerts.ts';
import { append } from '../../core/append.ts';
import { writeAtomically } from '../../files/write-atomically.ts';
import type { Cell } from '../../output/csv.ts';
import { csvLines } from '../../output/csv.ts';
import type { PastHarm } from '../../store/alerts.ts';
import type { Pages } from '../../store/pages.ts';
import { pathOf } from '../../url/normalise.ts';
import { changesHtml } from './html.ts';
import type { ChangesReport, PastAlert } from './report.ts';

const COLUMNS = ['at', 'url', 'field', 'before', 'after'] as const;
/** A folder with this share of the pages is the site itself, and no section of it. */
const MAIN_FOLDER_SHARE = 0.8;

export function writeChangesReports(
  paths: readonly string[],
  changes: Omit<ChangesReport, 'createdAt' | 'alerts' | 'mainFolder'>,
  harms: readonly PastHarm[],
  pages: Pages,
): void {
  // The pages that left count too, or the largest section that is left would pass for the whole site.
  const left = changes.events.flatMap(({ url, field, before }) =>
    field === 'verdict' && before === 'listed' ? url : [],
  );
  const mainFolder = mainFolderOf([...pages.listedUrls(), ...left].map(pathOf), '/');
  const report = { ...changes, mainFolder, createdAt: new Date().toISOString(), alerts: pastAlertsOf(harms) };
  const rows = (): Cell[][] => changes.events.map((event) => COLUMNS.map((column) => event[column]));
  for (const path of paths)
    writeAtomically(path, /\.csv$/i.test(path) ? csvLines(COLUMNS, rows()) : changesHtml(report));
}

function mainFolderOf(paths: readonly string[], folder: string): string {
  const byFolder = new Map<string, string[]>();
  for (const path of paths) {
    const [name] = /^[^/?]+\//.exec(path.slice(folder.length)) ?? [];
    if (name !== undefined) append(byFolder, folder + name, path);
  }
  const [main, inside] = [...byFolder].find(([, own]) => own.length >= paths.length * MAIN_FOLDER_SHARE) ?? [];
  return main !== undefined && inside ? mainFolderOf(inside, main) : folder;
}

function pastAlertsOf(harms: readonly PastHarm[]): PastAlert[] {
  return harmsByRun(harms).flatMap(({ at, ofRun }) =>
    ALERT_RULES.flatMap(({ name: rule, severity, matters, watch: { headline } }) => {
      const urls = ofRun
        .filter((harm) => harm.rule === rule)
        .map(({ url, cause, status, curedAt, closedAs }) => ({ url, cause, status, curedAt, closedAs }));
      return urls.length > 0 ? { at, rule, severity, headline, matters, urls } : [];
    }),
  );
}
