// What sets Cloudflare apart: wrangler's file, and the rules of `_redirects` that its parser throws out.

import { existsSync } from 'node:fs';
import { grouped } from '../../core/text.ts';
import { parseWranglerConfig, type WranglerConfig } from '../../redirects/config-files.ts';
import type { TypedRedirect } from '../../redirects/rule-files.ts';
import { WRANGLER_FILES } from './find-host.ts';
import type { Dialect } from './netlify.ts';
import { RuleReader } from './rule-reader.ts';

const MAX_LINE_LENGTH = 1000;
const MAX_STATIC_RULES = 2000;
const MAX_DYNAMIC_RULES = 100;

/** Undefined if the current folder has no such file. */
export async function readWranglerConfig(): Promise<WranglerConfig | undefined> {
  const file = WRANGLER_FILES.find((name) => existsSync(name));
  return file === undefined ? undefined : parseWranglerConfig(new RuleReader().readConfig(file), file);
}

/** It counts the rules that it is given, so it serves for one file. `stripsIndex` is false for `html_handling: none`. */
export function cloudflareDialect(stripsIndex: boolean): Dialect {
  let [staticRules, dynamicRules] = [0, 0];

  // The order matters, since a rule that fails one of the later tests has still used up a place.
  function whyDropped({ from, query, to, status, hasConditions, length = 0 }: TypedRedirect): string | undefined {
    if (length > MAX_LINE_LENGTH) return `Cloudflare drops a line of over ${grouped(MAX_LINE_LENGTH)} characters`;
    if (hasConditions || query !== '' || to === '') return 'Cloudflare takes only an address, a target and a status';
    if (/^(?:https?:)?\/\//i.test(from)) return 'Cloudflare drops a rule whose address has a host';
    if (dynamicRules > 0 || /\*|:[a-z]/i.test(from)) {
      if (++dynamicRules > MAX_DYNAMIC_RULES)
        return `Cloudflare reads only ${MAX_DYNAMIC_RULES} rules from the first * or placeholder on (put the plain rules first)`;
    } else if (++staticRules > MAX_STATIC_RULES)
      return `Cloudflare reads only ${grouped(MAX_STATIC_RULES)} plain rules`;
    if (!to.startsWith('/'))
      return status === '200' ? 'Cloudflare drops a rewrite whose target is not a path' : undefined;
    if (/\/index(?:\.html)?$/.test(to) && (from.endsWith('/*') || (stripsIndex && from.endsWith('/'))))
      return 'Cloudflare takes such a rule to an index file for a loop, and drops it';
    return from.includes('?') ? 'Cloudflare does not match a query' : undefined;
  }

  return {
    defaultStatus: 302,
    statuses: /^(?:200|30[12378])$/,
    isAlwaysForced: true,
    ignoresFinalSlash: false,
    whyDropped,
  };
}
