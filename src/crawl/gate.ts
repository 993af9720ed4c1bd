import type { Reason, Verdict } from '../model.ts';
import { count } from '../text.ts';
import { MAX_URL_LENGTH, pathOf } from '../url/normalise.ts';
import { patternMatcher } from '../url/patterns.ts';
import { describeRule, type RobotsRule } from '../url/robots.ts';

interface GateRules {
  readonly start: string;
  readonly root: string;
  readonly exclude: readonly string[];
  readonly followActions: boolean;
  readonly hasCredentials: boolean;
  readonly barredBy: (url: string) => RobotsRule | undefined;
}

/** Says why a URL may not be requested, from its text alone. */
export type Gate = (url: string) => Verdict | undefined;

const ACTING_QUERY = /[?&](?:(?:add[-_]to[-_]cart|_wpnonce)(?:[=&]|$)|action=log[-_]?out(?:&|$))/i;
const LOG_OUT = /^[^?]*[/_.-](?:log|sign)[-_]?(?:out|off)(?:\.\w+|\/)?(?:\?|$)/i;

export function leftOut(reason: Reason, detail: string | null = null): Verdict {
  return { reason, detail };
}

export function gateOf({ start, root, exclude, followActions, hasCredentials, barredBy }: GateRules): Gate {
  const excludedBy = patternMatcher(exclude);
  return (url) => {
    if (url.length > MAX_URL_LENGTH) return leftOut('url-too-long', count(url.length, 'character'));
    if (url !== start) {
      if (!url.startsWith(root)) return leftOut('out-of-scope', `not under ${root}`);
      const path = pathOf(url);
      const pattern = excludedBy(path);
      if (pattern !== undefined) return leftOut('excluded', `--exclude ${pattern}`);
      const acts = !followActions && (ACTING_QUERY.test(path) || (hasCredentials && LOG_OUT.test(path)));
      if (acts) return leftOut('excluded', 'a link that acts; --follow-actions requests it');
    }
    const rule = barredBy(url);
    return rule && leftOut('robots', describeRule(rule));
  };
}
