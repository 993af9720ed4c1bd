import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Finding } from '../../model.ts';
import { builtFile } from '../../package.ts';
import { packedReport } from './html-pack.ts';
import { verdictSlots } from './html-verdict.ts';
import type { Report } from './report.ts';

/** The report as one self-contained page, in pieces. */
export function* htmlReport(report: Report): Iterable<string> {
  const template = readFileSync(builtFile('pages/report.html'), 'utf8');
  const groups = worstFirst(report.findings);
  const slots: Record<string, string> = { ...verdictSlots(report, groups), hash: scriptHash(template) };
  // The template is split before anything is put in, so a site's text is never taken for a slot.
  for (const [i, part] of template.split(/<!--slot:(\w+)-->/).entries()) {
    if (i % 2 === 0) yield part;
    else if (part === 'data') yield* dataElement(packedReport(report, groups));
    else yield slots[part] ?? '';
  }
}

function* dataElement(json: Iterable<string>): Iterable<string> {
  yield '<script type="application/json" id="data">';
  yield* json;
  yield '</script>';
}

/** The findings of each rule: errors before warnings, and the most frequent first. */
function worstFirst(findings: readonly Finding[]): Finding[][] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = `${finding.severity} ${finding.rule}`;
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
  }
  const rank = (group: Finding[]): number => (group[0]?.severity === 'error' ? 0 : 1);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || b.length - a.length);
}

/** The page's Content-Security-Policy names its one script by this hash, so that no other can run. */
function scriptHash(template: string): string {
  const script = /<script>(.*?)<\/script>/s.exec(template)?.[1] ?? '';
  return createHash('sha256').update(script).digest('base64');
}
