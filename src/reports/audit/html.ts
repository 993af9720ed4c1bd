import { byRule } from '../../audit/groups.ts';
import type { Report } from '../../audit/report.ts';
import { packedReport } from './html-pack.ts';
import { filledPage } from './html-template.ts';
import { verdictSlots } from './html-verdict.ts';

/** The report as one self-contained page, in pieces. */
export function* htmlReport(report: Report): Iterable<string> {
  const groups = [...byRule(report.findings).values()];
  yield* filledPage('report', verdictSlots(report, groups), packedReport(report, groups));
}
