// What the configurations of Apache and nginx have in common.
import { usageError } from '../core/errors.ts';
import type { Lines } from '../lists/lines.ts';
import { withoutCopyMarks } from '../lists/typed-url.ts';
import type { MapRule } from './map-rule.ts';

/** A directive may go on for many lines, and is held in memory until it ends. */
export const MAX_DIRECTIVE_CHARACTERS = 1 << 20;
/** In a regular expression, these have a meaning unless a backslash comes first. A point is left out, since it matches itself too. */
const OPERATOR = /[\\^$*+?()[\]{}|]/;
const ESCAPED_CHARACTER = /\\x([\da-f]{2})|\\([^a-z\d])/gi;

export interface ServerDirective {
  /** Where it starts. */
  readonly line: number;
  /** Its name and arguments, without their quotes. */
  readonly words: readonly string[];
}

export function* numberedLines(file: Iterable<Lines>): Generator<{ line: number; text: string }> {
  for (const { first, lines } of file)
    for (const [i, text] of lines.entries()) yield { line: first + i, text: withoutCopyMarks(text) };
}

/** `name` is the file's. */
export function syntaxError(name: string, line: number, cause: string): Error {
  return usageError(`${name}, line ${line}: ${cause}.`);
}

/**
 * The one address that a regular expression such as `^/old\.html$` stands for, or undefined if it stands for many. A slash that
 * is optional, at either end, is left out.
 */
export function literalOf(pattern: string): string | undefined {
  const inside = /^(?:\(\?i\))?\^(?:\\?\/\?)?(.*?)(?:\\?\/\?)?\$$/.exec(pattern)?.[1];
  if (inside === undefined || OPERATOR.test(inside.replace(ESCAPED_CHARACTER, ''))) return undefined;
  return inside.replace(ESCAPED_CHARACTER, (_, hex, sign) => sign ?? `%${hex}`).replaceAll('#', '%23');
}

/** An address that starts with neither a slash nor a host is taken to be in `folder`, which ends in a slash. */
export function inFolder(folder: string, address: string): string {
  return /^(?!https?:|www\.)(?:[\p{L}\p{N}_.%?~]|$)/iu.test(address) ? folder + address : address;
}

/** `from` or `to` is undefined where the rule has a pattern or a variable in place of one address. */
export function serverRule(
  line: number,
  from: string | undefined,
  to: string | undefined,
  unchecked?: MapRule['unchecked'],
): MapRule {
  const isLiteral = from !== undefined && to !== undefined;
  return {
    line,
    from: from ?? '',
    to: to ?? '',
    unchecked: unchecked ?? (isLiteral ? undefined : 'a wildcard or pattern'),
  };
}
