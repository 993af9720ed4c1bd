// A host's rules, whichever file they are written in. Every path is from the folder's top.

import { append } from '../../core/append.ts';
import { some } from '../../core/text.ts';
import type { Warn } from '../../core/warnings.ts';
import type { TypedHeaders } from '../../redirects/rule-files.ts';

/** Status 200 is a rewrite, a 3xx a redirect, and any other an error page. */
export interface HostRoute {
  /** Returns where a path is sent, or undefined if the rule is not about it. */
  readonly targetOf: (path: string) => string | undefined;
  readonly status: number;
  /** It applies even where a file is there. */
  readonly isForced: boolean;
}

export interface HeaderRule {
  readonly matches: (path: string) => boolean;
  readonly headers: TypedHeaders['headers'];
}

export interface HostRules {
  readonly routes: readonly HostRoute[];
  readonly headers: readonly HeaderRule[];
  /** The files that the host reads, and does not serve. */
  readonly hidden: readonly string[];
}

export const PROXIES = 'it passes the request on to another host, which is not contacted';
export const HAS_CONDITIONS = 'it depends on the request, such as its query, cookies or country';

/** Makes the rules of one file. `read` returns a rule, undefined for one about another host, or why it cannot be followed. */
export function rulesFrom<Item extends { readonly line: number }, Rule extends object>(
  file: string,
  items: readonly Item[],
  read: (item: Item) => Rule | string | undefined,
  warn: Warn,
): Rule[] {
  const skipped = new Map<string, string[]>();
  const rules = items.flatMap((item) => {
    const rule = read(item);
    if (typeof rule !== 'string') return rule ?? [];
    append(skipped, rule, `line ${item.line}`);
    return [];
  });
  const parts = Array.from(skipped, ([why, lines]) => `${some(lines, 10)}, since ${why}`);
  if (parts.length > 0) warn('rule-skipped', `Some rules of ${file} are not followed: ${parts.join('; ')}.`);
  return rules;
}
