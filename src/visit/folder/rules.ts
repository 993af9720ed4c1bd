// A host's rules, whichever file they are written in. Every path is from the folder's top.

import { append } from '../../core/append.ts';
import { some } from '../../core/text.ts';
import type { Warn } from '../../core/warnings.ts';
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

/** A rule that the host follows and we do not. Where it applies, a path without a file is not known to be missing. */
export interface SkippedRoute {
  readonly pattern: PathPattern;
  readonly why: string;
  /** It takes every request that it matches, so no later rule applies. */
  readonly isFinal: boolean;
}

export interface HeaderRule {
  readonly pattern: PathPattern;
  readonly headers: TypedHeaders['headers'];
}

export interface HostRules {
  readonly routes: RuleIndex<HostRoute | SkippedRoute>;
  readonly headers: RuleIndex<HeaderRule>;
  /** The files that the host reads, and does not serve. */
  readonly hidden: readonly string[];
}

export const PROXIES = 'it passes the request on to another host, which is not contacted';
export const CALLS_FUNCTION = 'it passes the request on to a function, which is not run';
export const HAS_CONDITIONS = 'it depends on the request, such as its query, cookies or country';

/** A rule for some visitors to the whole site, such as those from one country, must not hide every broken link. */
export function conditionalRoute(pattern: PathPattern): SkippedRoute | string {
  return pattern.matches('/any-made-up-path') ? HAS_CONDITIONS : { pattern, why: HAS_CONDITIONS, isFinal: false };
}

const MAX_LINES_NAMED = 10;

export function filledTargetOf({ pattern, target, joinsSlashes }: HostRoute, path: string): string {
  const filled = pattern.fill(target, path);
  return joinsSlashes ? filled.replace(/^[^?#]*/, (plain) => plain.replace(/\/{2,}/g, '/')) : filled;
}

/** Makes the rules of one file. `read` returns a rule, undefined for one about another host, or why it has no effect. */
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
    else if (rule) {
      rules.push(rule);
      if ('why' in rule) append(skipped, `${rule.why}`, item.line);
    }
  }
  const parts = Array.from(skipped, ([why, lines]) => {
    const named = lines.slice(0, MAX_LINES_NAMED).map((line) => `line ${line}`);
    return `${some(named, MAX_LINES_NAMED, lines.length)}, since ${why}`;
  });
  if (parts.length > 0) warn('rule-skipped', `Some rules of ${file} are not followed: ${parts.join('; ')}.`);
  return rules;
}
