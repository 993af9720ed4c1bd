// Crawls random sites under random delays, passing faults and a kill, and compares the result with a simple model.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathOf, tagsIn } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { type Answer, a, movedTo, type Routes, robotsMeta, serve } from '../support/server.ts';

const SIZE = 120;
const index = fc.noBias(fc.nat(SIZE - 1));
const node = fc.noBias(
  fc.record({
    kind: fc.constantFrom(
      'page',
      'page',
      'page',
      'page',
      'page',
      'noindex',
      'nofollow',
      'redirect',
      'canonical',
      'gone',
    ),
    links: fc.array(index, { minLength: 1, maxLength: 5 }),
    shyLinks: fc.array(index, { maxLength: 2 }),
    target: index,
    delayMs: fc.nat(60),
    fault: fc.constantFrom('none', 'none', 'none', 'none', 'none', 'none', 'none', 'reset', 'error', 'short'),
  }),
);
type Node = typeof node extends fc.Arbitrary<infer T> ? T : never;
const path = (i: number) => (i === 0 ? '/' : `/n/${i}`);

function model(nodes: Node[]) {
  const reached = new Set([0]);
  for (const i of reached) {
    const { kind, links, target } = nodes[i] as Node;
    if (kind === 'redirect' || kind === 'canonical') reached.add(target);
    if (kind === 'page' || kind === 'noindex' || kind === 'canonical') for (const link of links) reached.add(link);
  }
  const isListed = (i: number, { kind, target }: Node) =>
    kind === 'page' || kind === 'nofollow' || (kind === 'canonical' && target === i);
  return [...reached]
    .filter((i) => isListed(i, nodes[i] as Node))
    .map(path)
    .sort();
}

function answerOf({ kind, links, shyLinks, target, delayMs }: Node): Answer {
  const main = a(links.map(path)) + a(shyLinks.map(path)).replaceAll('<a ', '<a rel=nofollow ');
  if (kind === 'redirect') return { ...movedTo(path(target)), delayMs };
  if (kind === 'gone') return { status: 404, main, delayMs };
  return {
    main,
    delayMs,
    ...(kind === 'canonical' ? { head: `<link rel=canonical href=${path(target)}>` } : robotsMeta(kind)),
  };
}

test.each([11, 12, 13, 14])('seed %i', async (seed) => {
  const nodes = fc.sample(node, { seed, numRuns: SIZE });
  nodes[0] = { ...(nodes[0] as Node), kind: 'page', links: [1, 2, 3, 4, 5, 6] };
  const folder = scratch();
  const args = ['--out', 'out', '--pages', 'pages.jsonl'];
  const routes: Routes = Object.fromEntries(
    nodes.map((each, i) => [
      path(i),
      ({ url }, response) => {
        if (site.seen.length >= 25 + (seed % 4) * 15) doomed.child.kill('SIGKILL');
        if (each.fault === 'none' || site.hits(url) > 1) return answerOf(each);
        if (each.fault === 'error') return { status: 502 };
        if (each.fault === 'short')
          response
            .writeHead(200, { 'content-type': 'text/html', 'content-length': 999 })
            .write('<p>', () => response.destroy());
        else response.destroy();
        return undefined;
      },
    ]),
  );
  const site = await serve(routes);
  const doomed = folder.start([site.origin, ...args]);
  expect((await doomed.ended).code).toBeNull();
  expect(folder.list('out')).toEqual([]);

  const resumed = await folder.run([site.origin, ...args]);
  expect(resumed).toMatchObject({ code: 0, stderr: expect.stringContaining('Resuming') });
  expect(tagsIn(folder.read('out/sitemap.xml'), 'loc').map(pathOf)).toEqual(model(nodes));
  const pages = folder.read('pages.jsonl');
  await folder.run([site.origin, ...args, '--state', 'unbroken.db']);
  expect(folder.read('pages.jsonl')).toBe(pages);
});
