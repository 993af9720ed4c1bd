import { usageError } from '../core/errors.ts';
import type { Finding } from '../core/model.ts';
import { quote } from '../core/text.ts';
import { readText } from '../files/read.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import type { Fault } from './rule.ts';

/** Whether an earlier report had this fault. */
export type Baseline = (rule: string, fault: Fault) => boolean;

/** The key leaves out the site's origin, so that one baseline serves every preview host. */
function keyOf(rule: string, { url, subject }: Pick<Fault, 'url' | 'subject'>): string {
  if (rule === 'broken-external-link') return `${rule} ${url}`;
  if (subject !== undefined) return `${rule} of ${subject.replace(/^(?:https?:)?\/\/[^/?]*\/?/i, '/')}`;
  const { pathname, search, hash } = parseHttpUrl(url) as URL;
  return `${rule} ${pathname}${search}${hash}`;
}

/** These rules can find several faults at one URL, and only the subject tells those apart. */
const RULES_WITH_SUBJECTS = ['staging-leak', 'sitemap-invalid'];

export function readBaseline(path: string): Baseline {
  const text = readText(path, '--baseline');
  const unusable = (fault: string): Error =>
    usageError(`--baseline ${quote(path)} ${fault}. Write one with --report ${path.replace(/(?:\.\w+)?$/, '.json')}.`);
  let findings: Finding[];
  let known: Set<string>;
  try {
    findings = JSON.parse(text).findings;
    known = new Set(findings.map((finding) => keyOf(finding.rule, finding)));
  } catch {
    throw unusable("is not an audit's JSON report");
  }
  const vague = findings.find(({ rule, subject }) => RULES_WITH_SUBJECTS.includes(rule) && subject === undefined);
  if (vague) throw unusable(`has a ${vague.rule} without its "subject", so a new baseline is needed`);
  return (rule, fault) =>
    known.has(keyOf(rule, fault)) || (fault.twins ?? []).some((url) => known.has(keyOf(rule, { url })));
}
