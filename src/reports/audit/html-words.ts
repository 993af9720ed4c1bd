// The HTML report is sent to people who never ran the command, so it says in words what the other reports say by a flag.

import type { NotChecked } from '../../audit/report.ts';

const FLAG = /(?<=^|[\s(])--[a-z][a-z-]+/g;

/** Why a rule was not checked, by the flag that its reason names. */
const WHY_NOT_CHECKED: Readonly<Record<string, string>> = {
  '--compare': 'no earlier version of the site was crawled to compare with',
  '--redirects': 'no map of redirects was given',
  '--external': 'links to other sites were not tried',
  '--on-page': 'advice on descriptions, headings and images was not asked for',
  '--public-url': 'the site was not audited as a test copy of another',
  '--exclude': 'some pages were left out of the audit',
};

/** What stands for a flag in the middle of a sentence. */
const NOUNS: Readonly<Record<string, string>> = {
  '--max-pages': 'the limit on pages',
  '--max-depth': 'the limit on depth',
  '--min-pages': 'this audit',
  '--fail-on': 'the level for failing',
  '--ignore-rule': "this audit's settings",
};

export function plainWhyNotChecked({ why }: NotChecked): string {
  const flag = why.match(FLAG)?.[0];
  return flag ? (WHY_NOT_CHECKED[flag] ?? "this audit's settings leave it out") : why;
}

/** Drops each sentence or clause that names a flag for which there is no noun. Those tell how to run the command again. */
export function withoutFlags(text: string): string {
  if (!text.includes('--')) return text;
  return text
    .replace(FLAG, (flag) => NOUNS[flag] ?? flag)
    .split(/(?<=\.)(?= )|(?=; | \(--)/)
    .filter((part) => !part.match(FLAG))
    .join('')
    .trim();
}

/** A caveat is never dropped, since it says that something was not seen. */
export function plainCaveat(caveat: string): string {
  return withoutFlags(caveat) || caveat.replace(FLAG, 'a setting');
}
