import { usageError } from '../core/errors.ts';
import type { Finding } from '../core/model.ts';
import { quote } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';
import { readText } from '../files/read.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import type { Fault } from './rule.ts';

/** Whether an earlier report had this fault. */
export type Baseline = (rule: string, fault: Fault) => boolean;

/** The site's origin does not count, so one baseline serves every preview host. */
function keyOf(rule: string, { url, subject }: Pick<Fault, 'url' | 'subject'>): string {
  if (rule === 'broken-external-link') return `${rule} ${url}`;
  if (subject !== undefined) return `${rule} of ${subject.replace(/^(?:https?:)?\/\/[^/?]*\/?/i, '/')}`;
  const { pathname, search, hash } = parseHttpUrl(url) as URL;
  return `${rule} ${pathname}${search}${hash}`;
}

export async function readBaseline(path: string, warn: Warn): Promise<Baseline> {
  const text = await readText(path, '--baseline', warn);
  let known: Set<string>;
  try {
    known = new Set((JSON.parse(text).findings as Finding[]).map((finding) => keyOf(finding.rule, finding)));
  } catch {
    throw usageError(
      `--baseline ${quote(path)} is not an audit's JSON report. Write one with --report ${path.replace(/(?:\.\w+)?$/, '.json')}.`,
    );
  }
  const has = (rule: string, url: string): boolean => known.has(keyOf(rule, { url }));
  let hasWarned = false;
  return (rule, fault) => {
    const { url, subject, foundOn = [], twins = [] } = fault;
    if (known.has(keyOf(rule, fault)) || twins.some((twin) => has(rule, twin))) return true;
    // Version 0.1 reported such a fault once for each page, without its subject.
    if (subject === undefined || ![url, ...foundOn].every((page) => has(rule, page))) return false;
    if (!hasWarned)
      warn(
        'old-baseline',
        `${path} is from version 0.1, and hides every ${rule} at the URLs that it names, new ones too. Write it again with --report.`,
      );
    hasWarned = true;
    return true;
  };
}
