// The robots meta tag and X-Robots-Tag, as Google documents them.
import type { SearchEngine } from '../../core/model.ts';
import { readDate } from '../../sitemap/dates.ts';
import { PRODUCT_TOKEN } from '../../url/robots.ts';

/** Each engine's own name first. */
export const CRAWLERS: Readonly<Record<SearchEngine, readonly [string, ...string[]]>> = {
  google: ['googlebot'],
  bing: ['bingbot', 'msnbot'],
  baidu: ['baiduspider'],
};

/** For each restriction, the line that imposes it. */
export interface Restrictions {
  noindex?: string;
  nofollow?: string;
  noimageindex?: string;
  nosnippet?: string;
}

const RULE = /^\s*(?:no[a-z]+|all|index|follow|indexifembedded|unavailable_after|max-[\w-]+)\b/;

/** A word before a colon is a crawler's name, or else a rule with a value, such as `max-snippet: 20` or one not known here. */
function isCrawlerName(name: string, rest: string): boolean {
  return !/^(?:max-|unavailable_after$)/.test(name) && (RULE.test(rest) || /bot|spider|crawler|^\*$/.test(name));
}

/** Restrictions from all lines add up. After a crawler's name, the rules are for that crawler, up to the next name or the line's end. */
export function readRestrictions(lines: readonly string[], engine: SearchEngine, nowMs: number): Restrictions {
  const found: Restrictions = {};
  for (const line of lines) {
    let applies = true;
    const parts = line.slice(0, 2000).toLowerCase().split(/[,;]/);
    for (const [i, part] of parts.entries()) {
      let [, name, rest = part] = /^\s*([a-z][\w-]*|\*)\s*:(.*)$/s.exec(part) ?? [];
      if (name && isCrawlerName(name, rest)) {
        applies = name === '*' || name === 'robots' || name === PRODUCT_TOKEN || CRAWLERS[engine].includes(name);
        [, name, rest = rest] = /^\s*([a-z][\w-]*)\s*:(.*)$/s.exec(rest) ?? [];
      }
      if (!applies) continue;
      // The date may have a comma of its own, after the weekday.
      if (name === 'unavailable_after' && [rest, `${rest},${parts[i + 1]}`].some((date) => hasPassed(date, nowMs)))
        found.noindex = line;
      if (name === 'max-snippet' && rest.trim() === '0') found.nosnippet = line;
      for (const word of name ? [] : rest.trim().split(/\s+/)) {
        if (word === 'noindex' || word === 'none') found.noindex = line;
        if (word === 'nofollow' || word === 'none') found.nofollow = line;
        if (word === 'noimageindex') found.noimageindex = line;
        if (word === 'nosnippet') found.nosnippet = line;
      }
    }
  }
  return found;
}

function hasPassed(typed: string, nowMs: number): boolean {
  const date = readDate(typed);
  return typeof date !== 'string' && date.ms < nowMs;
}
