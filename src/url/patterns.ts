// Path patterns in the syntax of robots.txt, for robots.txt itself and for --include and --exclude.
import robotsParser from 'robots-parser';
import { escapeByte, tidyEscapes } from './escapes.ts';

export interface PathRule {
  readonly allow: boolean;
  readonly pattern: string;
}

/** The package's own types hide its default export under NodeNext. */
const parseRobots = robotsParser as unknown as (
  url: string,
  text: string,
) => { getMatchingLineNumber(url: string, agent: string): number };
const ANY_ORIGIN = 'http://site.invalid';

/**
 * robots-parser sends rules through `encodeURI` and URLs through `new URL`, which escape different characters, so it
 * misses rules with brackets, pipes or apostrophes. Both sides are spelt here in a way that neither step changes.
 */
function spell(text: string, literal: RegExp): string {
  return tidyEscapes(text).replace(literal, (char) => escapeByte(char.charCodeAt(0)));
}

/** Returns the rule that decides a path with its query: the longest that matches, and `allow` on a tie (RFC 9309, 2.2.2). */
export function ruleMatcher<Rule extends PathRule>(rules: readonly Rule[]): (path: string) => Rule | undefined {
  const patterns = rules.map(({ pattern }) => spell(pattern, /'|\$(?!$)/g));
  const lines = patterns.map((pattern, i) => `${rules[i]?.allow ? 'Allow' : 'Disallow'}: ${pattern}`);
  const parser = parseRobots(`${ANY_ORIGIN}/robots.txt`, ['User-agent: *', ...lines].join('\n'));
  // Most URLs match no rule. Searching them for each rule's literal text shows that far more cheaply than the parser does.
  const pieces = patterns.map((pattern) => pattern.replace(/\$$/, '').split('*'));
  return (typed) => {
    if (rules.length === 0) return undefined;
    const path = spell(typed, /['*$]/g);
    const mayMatch = pieces.some(
      (plain) => path.startsWith(plain[0] as string) && plain.every((piece) => path.includes(piece)),
    );
    if (!mayMatch) return undefined;
    // `new URL` drops a final `?`, so it is doubled, which matches the same rules.
    const kept = path.indexOf('?') === path.length - 1 ? `${path}?` : path;
    return rules[parser.getMatchingLineNumber(ANY_ORIGIN + kept, '*') - 2];
  };
}

/** Returns the pattern that matches a path with its query, if one does. An accent may be typed as part of its letter, or after it. */
export function patternMatcher(patterns: readonly string[]): (path: string) => string | undefined {
  const rules = patterns.flatMap((typed) =>
    Array.from(new Set([typed, typed.normalize('NFC'), typed.normalize('NFD')]), (pattern) => ({
      allow: false,
      pattern,
      typed,
    })),
  );
  const match = ruleMatcher(rules);
  return (path) => match(path)?.typed;
}
