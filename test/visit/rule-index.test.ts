import vercel from '@vercel/routing-utils';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redirectsIn } from '../../src/redirects/rule-files.ts';
import { RegExpPattern } from '../../src/visit/folder/regexp-pattern.ts';
import { type PathPattern, RuleIndex } from '../../src/visit/folder/rule-index.ts';
import { SplatPattern } from '../../src/visit/folder/splat-pattern.ts';
import { built, page } from '../support/build.ts';
import { failure } from '../support/jobs.ts';
import { times } from '../support/server.ts';

const joined = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((some) => `/${some.join('')}`);
const TEXT = ['a', 'b', '/', '/a', '.html', 'a-rather-long-name', '%C3%A9'];
const indexOf = (patterns: PathPattern[]) => new RuleIndex(patterns.map((pattern, line) => ({ pattern, line })));
const linesOf = (rules: Iterable<{ line: number }>) => Array.from(rules, ({ line }) => line);

function fromVercel(source: string): PathPattern[] {
  const { routes } = vercel.getTransformedRoutes({ redirects: [{ source, destination: '/' }] });
  return (routes ?? []).map(({ src }) => new RegExpPattern(src));
}

function fromExpression(source: string): PathPattern[] {
  try {
    return [new RegExpPattern(source)];
  } catch {
    return [];
  }
}

test.each([
  [
    'Netlify and Cloudflare',
    fc
      .tuple(joined(...TEXT, 'é', '*', '/*', '/:x', ':y'), fc.boolean())
      .map(([typed, ignoresFinalSlash]) => [new SplatPattern(typed, ignoresFinalSlash)]),
  ],
  ['Vercel', joined(...TEXT, '/:x', '/:y*', '/:z?', '(.*)', '(a|b)', '(ab)', '{/a}?', '((?!a).*)').map(fromVercel)],
  [
    'any regular expression',
    joined(
      ...TEXT,
      ...'? * + {0,2} { | . \\. \\w \\x61 [a(] [^\\]b] (a|b) (b) (?:a(b)?) (?!b) (?<n>a) $'.split(' '),
    ).map(fromExpression),
  ],
])('the index finds what a scan of all rules finds, in the same order: %s', (_syntax, pattern) => {
  let matches = 0;
  const property = fc.property(
    fc.array(pattern, { minLength: 40, maxLength: 80 }),
    fc.array(joined(...TEXT), { minLength: 40, maxLength: 80 }),
    (lists, paths) => {
      const patterns = lists.flat();
      const index = indexOf(patterns);
      for (const path of paths) {
        const scanned = patterns.flatMap((one, line) => (one.matches(path) ? line : []));
        expect(linesOf(index.matching(path))).toEqual(scanned);
        matches += scanned.length;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(matches).toBeGreaterThan(5000);
});

test.each([
  ['/old/page-N', '/old/page-1234', 'splat'],
  ['/old/N/*', '/old/1234/a/b', 'splat'],
  ['/old/page-N-*', '/old/page-1234-a', 'splat'],
  ['/:lang/a-long-shared-folder/N/:slug/index.html', '/de/a-long-shared-folder/1234/a/index.html', 'splat'],
  ['/*/page-N', '/a/b/page-1234', 'splat'],
  ['/:lang(en|de)/page-N/:rest*', '/de/page-1234/a', 'vercel'],
  ['/(.*)/:name(page-N)', '/a/page-1234', 'vercel'],
])('of 5,000 rules like %s, few are tried', (shape, path, syntax) => {
  let tried = 0;
  const patterns = times(5000, (i) => {
    const typed = shape.replace('N', `${i}`);
    const [pattern] = syntax === 'vercel' ? fromVercel(typed) : [new SplatPattern(typed, true)];
    const matches = pattern.matches.bind(pattern);
    return Object.assign(pattern, { matches: (asked: string) => ++tried > 0 && matches(asked) });
  });
  expect(linesOf(indexOf(patterns).matching(path))).toEqual([1234]);
  expect(tried).toBeLessThan(50);
});

test('lines are numbered alike under each kind of line ending', () => {
  expect(linesOf(redirectsIn('\n/a /b\r\n\r\n  # note\r/c /d  \r\r\n\t/e /f'))).toEqual([2, 5, 7]);
});

test.each([
  ['500,000 lines', () => '/a /b\n'.repeat(500_000)],
  ['32 MB', () => Buffer.alloc(32 << 20, '#')],
])('files of rules with more than %s together are refused', async (limit, content) => {
  const files = { 'index.html': page('Home'), _redirects: '/old /new', _headers: content() };
  expect((await failure(built(files).crawl())).message).toContain(`_headers goes over the limit of ${limit}`);
});
