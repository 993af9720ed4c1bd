import { notCheckedLines } from '../../audit/conclusion.ts';
import type { AuditSummary } from '../../audit/report.ts';
import { byRule, fixWithHint } from '../../audit/report.ts';
import { RULES } from '../../audit/rules/index.ts';
import { count, grouped, printable, shorten } from '../../core/text.ts';

const EXAMPLES = 10;
/** GitHub refuses a comment of over 65,536 characters. */
const MAX_CHARACTERS = 55_000;

/** In a code span nothing is markup, a link or a mention. The fence is longer than any run of backticks inside. */
function code(text: string): string {
  const plain = shorten(printable(text.replace(/\s+/g, ' ')), 300)
    .replace(/</g, '‹')
    .replace(/>/g, '›');
  const fence = '`'.repeat(Math.max(0, ...(plain.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${plain} ${fence}` : `\`${plain}\``;
}

/** For a pull-request comment, or the summary of a CI job. */
export function* markdownReport(summary: AuditSummary & { readonly site: string }): Generator<string> {
  const { site, pages, listed, findings, verdict, caveats, notChecked } = summary;
  yield `## Audit of ${code(site)}\n\n**${verdict}.** Of ${count(pages, 'URL')}, ${grouped(listed)} can be indexed.\n`;
  // A caveat may quote the site.
  const notes = [
    ...caveats.map((caveat) => (/^[\w ,.:-]*$/.test(caveat) ? caveat : code(caveat))),
    ...notCheckedLines(notChecked),
  ];
  if (notes.length > 0) yield `\n${notes.map((note) => `- ${note}\n`).join('')}`;
  const groups = byRule(findings);
  const share = MAX_CHARACTERS / groups.size;
  for (const rule of RULES) {
    const { name, severity, means } = rule;
    const group = groups.get(name);
    if (!group) continue;
    let section = `\n### ${severity === 'error' ? 'Error' : 'Warning'}: ${name} (${grouped(group.length)})\n\n${means} ${fixWithHint(rule)}\n\n`;
    let shown = 0;
    for (const { url, message, foundOn, foundOnCount, traffic } of group.slice(0, EXAMPLES)) {
      const where = foundOn[0]
        ? `, found on ${code(foundOn[0])}${foundOnCount > 1 ? ` and ${grouped(foundOnCount - 1)} more (${grouped(foundOnCount)} pages)` : ''}`
        : '';
      const line = `- ${code(url)}${traffic === undefined ? '' : ` (traffic: ${grouped(traffic)})`}: ${code(message)}${where}\n`;
      if (section.length + line.length > share) break;
      section += line;
      shown++;
    }
    yield shown < group.length ? `${section}- … and ${grouped(group.length - shown)} more\n` : section;
  }
}
