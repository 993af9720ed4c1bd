import { extname } from 'node:path';
import { notCheckedLines } from '../../audit/conclusion.ts';
import { type Report, summaryOf } from '../../audit/report.ts';
import { writeAtomically } from '../../files/write-atomically.ts';
import { csvLines } from '../../output/csv.ts';
import { htmlReport } from './html.ts';
import { junitReport } from './junit.ts';
import { markdownReport } from './markdown.ts';

/** One finding a line, so that a baseline in version control has small diffs. */
function* jsonReport(report: Report): Generator<string> {
  const { findings, ...summary } = summaryOf(report);
  const head = { site: report.site, passed: report.passed, ...summary };
  yield `${JSON.stringify(head).slice(0, -1)},"findings":[`;
  for (const [i, finding] of findings.entries()) yield `${i > 0 ? ',' : ''}\n${JSON.stringify(finding)}`;
  yield '\n]}\n';
}

/** A spreadsheet's cell holds 32,767 characters. */
const FOUND_ON_IN_A_CELL = 15;

/** The verdict is in the first finding's row. If there are caveats but no findings, it gets a row of its own. */
function csvReport({ findings, verdict, caveats, notChecked }: Report): Iterable<string> {
  const said = [`${verdict}.`, ...caveats, ...notCheckedLines(notChecked)].join(' ');
  const hasTraffic = findings.some(({ traffic }) => traffic !== undefined);
  const rows = findings.map(({ rule, severity, url, message, foundOn, foundOnCount, traffic }, i) => [
    rule,
    severity,
    url,
    message,
    foundOn.slice(0, FOUND_ON_IN_A_CELL).join(' '),
    foundOnCount,
    i === 0 ? said : '',
    ...(hasTraffic ? [traffic ?? ''] : []),
  ]);
  if (rows.length === 0 && caveats.length > 0) rows.push(['', '', '', '', '', '', said]);
  const header = ['rule', 'severity', 'url', 'message', 'foundOn', 'foundOnCount', 'verdict'];
  return csvLines(hasTraffic ? [...header, 'traffic'] : header, rows);
}

const FORMATS: Readonly<Record<string, (report: Report) => Iterable<string>>> = {
  '.html': htmlReport,
  '.json': jsonReport,
  '.csv': csvReport,
  '.md': markdownReport,
  '.xml': junitReport,
};

export function writeReports(paths: readonly string[], report: Report): void {
  for (const path of paths) writeAtomically(path, (FORMATS[extname(path).toLowerCase()] ?? jsonReport)(report));
}
