// Tells the rules of a redirect map that can be checked from those that cannot.
import { parseHttpUrl } from '../url/normalise.ts';

/** Why a rule is passed over. Each completes the words "a row with". */
export type Unchecked =
  | 'no new address'
  | 'a wildcard or pattern'
  | 'a disabled rule'
  | 'a condition'
  | 'an internal rewrite'
  | 'an include of another file';

export interface MapRule {
  readonly line: number;
  readonly from: string;
  readonly to: string;
  readonly unchecked?: Unchecked | undefined;
}

const ADDRESS = /^(?:https?:\/\/|\/|www\.)/i;
/** Brackets alone are no sign of a pattern, since `/wiki/Mercury_(planet)` and `?tag[]=a` are real addresses. */
const PATTERN =
  /^[\^~]|\$$|\*|\/:[a-z]|\\[dws./?]|\(\?|\.\+\)|\/\.\+|\/\?$|\[\^|\[[^\]]*(?:a-z|0-9)|\([^()]*\|[^()]*\)|\{[\w,]{1,24}\}/i;
/** What stands in place of the new address for a page that is simply gone. */
export const NO_TARGET = /^(?:|-|#?n\/a|40\d|410|451)$/i;
/** A new address that repeats a part of the old one, as `$1` does. */
const USES_MATCH = /\$\{?[1-9]\}?(?![\d.,]\d)|\\[1-9]|:splat\b/;

/** A spreadsheet may save 1 as `1.0` or `1.00E+00`. */
const YES = /^(?:1(?:[.,]0+)?(?:e\+0+)?|true|yes|y|on|x|ja|oui|s[ií]|wahr|vrai|是)$/i;
const NO = /^(?:(?:0|-\d)(?:[.,]0+)?(?:e\+0+)?|false|no|n|off|nein|non|falsch|faux|否)$/i;
/** Any column but one of free text, where a word such as "draft" says nothing about the rule. */
const ANY_BUT_NOTES = /^(?!.*(?:title|note|comment|descr|group|categor|tag|name))/i;

/** How the exports of redirect plug-ins mark a rule. Marks for further plug-ins belong in this table only. */
const MARKS: readonly { readonly column: RegExp; readonly value: RegExp; readonly means: Unchecked }[] = [
  {
    column: ANY_BUT_NOTES,
    value: /^(?:disabled?|inactive|deactivated|paused|draft|trash(?:ed)?|unpublished|archived|inaktiv|deaktiviert)$/i,
    means: 'a disabled rule',
  },
  { column: /^(?:is.?)?(?:enabled?|active|aktiv|published|status|state)\??$/i, value: NO, means: 'a disabled rule' },
  { column: /^(?:is.?)?(?:disabled?|inactive)\??$/i, value: YES, means: 'a disabled rule' },
  { column: /reg.?ex|regular.?exp|wildcard|pattern/i, value: YES, means: 'a wildcard or pattern' },
  {
    column: ANY_BUT_NOTES,
    value: /^(?:reg.?exp?|regular.?expression|wildcard|pattern|prefix|contains|(?:start|begin|end)s?(?:.?with)?)$/i,
    means: 'a wildcard or pattern',
  },
];

/** What the cells of a row say about its rule. `header` is empty for a table without one. */
export function markOf(cells: readonly string[], header: readonly string[]): Unchecked | undefined {
  return MARKS.find(({ column, value }) => cells.some((cell, i) => value.test(cell) && column.test(header[i] ?? '')))
    ?.means;
}

export function isPattern(from: string, to = ''): boolean {
  return PATTERN.test(from) || USES_MATCH.test(to);
}

export function withScheme(address: string): string {
  return /^www\./i.test(address) ? `https://${address}` : address;
}

export function isUrlOrPath(cell: string): boolean {
  return ADDRESS.test(cell) && parseHttpUrl(withScheme(cell), 'https://site.invalid') !== undefined;
}
