// A host's rules, whichever file they are written in. Every path is from the folder's top.

import { statSync } from 'node:fs';
import { append } from '../../core/append.ts';
import { usageError } from '../../core/errors.ts';
import { grouped, some } from '../../core/text.ts';
import type { Warn } from '../../core/warnings.ts';
import { readText } from '../../files/read.ts';
import type { TypedHeaders } from '../../redirects/rule-files.ts';
import type { PathPattern, RuleIndex } from './rule-index.ts';

/** Status 200 is a rewrite, a 3xx a redirect, and any other an error page. */
export interface HostRoute {
  readonly pattern: PathPattern;
  /** As it was typed, with its placeholders. */
  readonly target: string;
  /** Slashes in a row become one, once the target is filled in. */
  readonly joinsSlashes: boolean;
  readonly status: number;
  /** It applies even where a file is there. */
  readonly isForced: boolean;
}

export interface HeaderRule {
  readonly pattern: PathPattern;
  readonly headers: TypedHeaders['headers'];
}

export interface HostRules {
  readonly routes: RuleIndex<HostRoute>;
  readonly headers: RuleIndex<HeaderRule>;
  /** The files that the host reads, and does not serve. */
  readonly hidden: readonly string[];
}

export const PROXIES = 'it passes the request on to another host, which is not contacted';
export const HAS_CONDITIONS = 'it depends on the request, such as its query, cookies or country';

/** A config file is parsed as a whole, which takes more memory than reading a rule from each line. */
const MAX_MEGABYTES = { lines: 32, config: 16 };
const MAX_LINES = 500_000;
const MAX_LINES_NAMED = 10;

/** Refuses a file whose rules would not fit a small heap. `name` is for messages. */
export function readRulesText(path: string, name: string, kind: keyof typeof MAX_MEGABYTES): string {
  const tooLarge = (limit: string): Error =>
    usageError(
      `${name} has more than ${limit}, the limit for a file of rules. Join similar rules with a wildcard, or crawl the deployed site.`,
    );
  if (statSync(path).size > MAX_MEGABYTES[kind] * 2 ** 20) throw tooLarge(`${MAX_MEGABYTES[kind]} MB`);
  const text = readText(path, name);
  const filledLine = /\S.*/g;
  for (let lines = 1; filledLine.test(text); lines++)
    if (lines > MAX_LINES) throw tooLarge(`${grouped(MAX_LINES)} lines`);
  return text;
}

export function targetOf({ pattern, target, joinsSlashes }: HostRoute, path: string): string {
  const filled = pattern.fill(target, path);
  return joinsSlashes ? filled.replace(/^[^?#]*/, (plain) => plain.replace(/\/{2,}/g, '/')) : filled;
}

/** Makes the rules of one file. `read` returns a rule, undefined for one about another host, or why it cannot be followed. */
export function rulesFrom<Item extends { readonly line: number }, Rule extends object>(
  file: string,
  items: Iterable<Item>,
  read: (item: Item) => Rule | string | undefined,
  warn: Warn,
): Rule[] {
  const skipped = new Map<string, number[]>();
  const rules: Rule[] = [];
  for (const item of items) {
    const rule = read(item);
    if (typeof rule === 'string') append(skipped, rule, item.line);
    else if (rule) rules.push(rule);
  }
  const parts = Array.from(skipped, ([why, lines]) => {
    const named = lines.slice(0, MAX_LINES_NAMED).map((line) => `line ${line}`);
    return `${some(named, MAX_LINES_NAMED, lines.length)}, since ${why}`;
  });
  if (parts.length > 0) warn('rule-skipped', `Some rules of ${file} are not followed: ${parts.join('; ')}.`);
  return rules;
}
