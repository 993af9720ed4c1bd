// The frontier and settling, on made-up sites with no server and no clock.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Frontier } from '../../src/crawl/frontier.ts';
import { Scope } from '../../src/crawl/gate.ts';
import { Judge } from '../../src/crawl/judge/verdict.ts';
import { settle } from '../../src/crawl/settle.ts';
import { RequestPlan } from '../../src/history/request-plan.ts';
import { Pages } from '../../src/store/pages.ts';
import { State } from '../../src/store/state.ts';
import { Urls } from '../../src/store/urls.ts';
import { Visits } from '../../src/store/visits.ts';
import { Site } from '../../src/url/site.ts';
import { times } from '../support/server.ts';

const root = 'https://shop.test/';
const site = new Site({ crawled: root, public: root, stripParams: [] });

/** `graph` gives each page its links, where `~` marks nofollow, or as a string its redirect. `pick` says which open visit ends next. */
function walk(graph: Record<string, string[] | string>, limits = {}, pick = (_open: number) => 0) {
  return State.use(undefined, 'write', async ({ db }) => {
    const [urls, visits, pages] = [new Urls(db), new Visits(db, 0), new Pages(db, 0)];
    const gate = (url: string) => (url.endsWith('barred') ? { reason: 'robots' } : undefined);
    const indexing = { engine: 'google', nowMs: 0 };
    const judge = new Judge({ site, urls, indexing, include: [], followNofollow: false });
    const frontier = new Frontier(urls, { gate, ...limits });
    const idOf = (name: string) => urls.idOf(root + name.replace('~', ''));
    const [open, taken] = [[], []];
    frontier.seed(idOf('a'));
    for (;;) {
      for (let next = frontier.take(); next; next = frontier.take()) open.push(next);
      if (open.length === 0) break;
      const [{ id, url }] = open.splice(pick(open.length), 1);
      const page = graph[url.slice(root.length)] ?? [];
      const names = typeof page === 'string' ? [] : page;
      const outcome =
        typeof page === 'string'
          ? { kind: 'redirect', status: 301, location: root + page }
          : { kind: 'page', status: 200 };
      const links = {
        follow: names.filter((name) => name[0] !== '~').map(idOf),
        nofollow: names.filter((name) => name[0] === '~').map(idOf),
      };
      visits.put(id, { outcome, links });
      taken.push(url.slice(root.length));
      frontier.finish(id, judge.exitsOf({ outcome, links }, judge.judge(url, outcome)), typeof page === 'string');
    }
    await settle(
      {
        root,
        scope: new Scope(root),
        requests: new RequestPlan(),
        entrance: [root],
        gate,
        judge,
        frontier,
        urls,
        visits,
        pages,
        indexing,
        unlinked: new Set(),
      },
      [[idOf('a')]],
      new AbortController().signal,
    );
    const rows = Array.from(pages.each(), ({ url, reason, depth, foundOn }) =>
      `${url} ${reason} ${depth} ${foundOn}`.replaceAll(root, ''),
    );
    return { taken, rows };
  });
}

test('each URL is taken once, breadth first, and a refused or nofollow one never', async () => {
  expect(await walk({ a: ['c', 'b', 'barred', '~hidden'], b: ['a', 'd'], c: ['d'] })).toEqual({
    taken: ['a', 'c', 'b', 'd'],
    rows: ['a null 0 null', 'b null 1 a', 'barred robots 1 a', 'c null 1 a', 'd null 2 b', 'hidden nofollow 1 a'],
  });
});

test('a redirect adds no depth, and does not count as a page', async () => {
  const graph = { a: ['b'], b: 'c', c: ['d'] };
  const rows = (reason: string) => ['a null 0 null', 'b redirect 1 a', 'c null 1 b', `d ${reason} 2 c`];
  expect((await walk(graph, { maxDepth: 1 })).rows).toEqual(rows('max-depth'));
  expect((await walk(graph, { maxPages: 2 })).rows).toEqual(rows('max-pages'));
});

test('a run of redirects is cut after ten', async () => {
  const { taken, rows } = await walk({ a: ['r0'], ...Object.fromEntries(times(20, (i) => [`r${i}`, `r${i + 1}`])) });
  expect([taken.at(-1), rows.filter((row) => row.includes('trap'))]).toEqual(['r10', ['r11 trap 1 r10']]);
});

test('verdicts, depths and referrers do not depend on the order of the answers', async () => {
  const name = fc.constantFrom(...'abcdefghij');
  const link = fc.oneof(
    { arbitrary: name, weight: 4 },
    name.map((to) => `~${to}`),
  );
  const graph = fc.dictionary(name, fc.oneof({ arbitrary: fc.array(link, { maxLength: 5 }), weight: 3 }, name), {
    minKeys: 6,
  });
  const limits = fc.record({ maxDepth: fc.nat(3), maxPages: fc.integer({ min: 1, max: 8 }) }, { requiredKeys: [] });
  await fc.assert(
    fc.asyncProperty(graph, limits, fc.infiniteStream(fc.nat()), async (pages, bounds, dice) => {
      expect((await walk(pages, bounds, (open) => dice.next().value % open)).rows).toEqual(
        (await walk(pages, bounds)).rows,
      );
    }),
    { seed: 11, numRuns: 200 },
  );
});
