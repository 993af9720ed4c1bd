import { setImmediate, setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Overload } from '../../src/http/overload.ts';
import { Pacer } from '../../src/http/pacer.ts';
import { retryAfterMs } from '../../src/http/retry.ts';
import { Throttle } from '../../src/http/throttle.ts';
import { crawled, failure } from '../support/jobs.ts';
import { file, hub, times } from '../support/server.ts';

test('concurrency is bounded, each page is requested once, and the agent is ours or the one given', async () => {
  const { site } = await crawled(
    hub(30, () => ({ delayMs: 30 })),
    { concurrency: 3, userAgent: 'Tea/1' },
  );
  expect([site.load.peak, new Set(site.seen.map(({ url }) => url)).size, site.seen[0]?.headers['user-agent']]).toEqual([
    3,
    site.seen.length,
    'Tea/1',
  ]);
});

/** A pacer whose clock moves only when everything waits. `answer` is given the URL and how often it was asked before. */
async function paced(
  urls: string[],
  pace: object,
  answer: (url: string, tries: number, now: number) => object = () => ({}),
) {
  let now = 0;
  const timers: { at: number; fire: () => void }[] = [];
  const clock = {
    now: () => now,
    wait: (ms: number) => new Promise<void>((fire) => timers.push({ at: now + ms, fire })),
  };
  const asked: { url: string; at: number }[] = [];
  const visit = async (url: string) => {
    const tries = asked.filter((request) => request.url === url).length;
    asked.push({ url, at: now });
    return { kind: 'page', status: 200, responseMs: 0, ...answer(url, tries, now) };
  };
  const pacer = new Pacer(visit, { concurrency: 1, intervalMs: 0, retries: 2, onPause() {}, ...pace }, clock);
  const outcomes = Promise.all(urls.map((url) => pacer.visit(url, undefined, new AbortController().signal)));
  outcomes.catch(() => {});
  for (await setImmediate(); timers.length > 0; await setImmediate()) {
    const next = timers.sort((a, b) => a.at - b.at).shift();
    now = next.at;
    next.fire();
  }
  return { asked, kinds: (await outcomes).map(({ kind }) => kind) };
}
const failing = (status: number, more = {}) => ({ kind: 'unreachable', status, ...more });

test('a page that waits for its retry holds no slot, and waits longer each time', async () => {
  const { asked, kinds } = await paced(['a', 'b', 'c'], {}, (url) => (url === 'a' ? failing(500) : {}));
  expect([asked.map(({ url }) => url).join(''), kinds]).toEqual(['abcaa', ['unreachable', 'page', 'page']]);
  expect([asked[3].at >= 500, asked[4].at - asked[3].at >= 1000]).toEqual([true, true]);
});

test('Retry-After holds back every page, and a very long one stops the run', async () => {
  const { asked } = await paced(['a', 'b'], {}, (url, tries) =>
    url === 'a' && tries === 0 ? failing(503, { retryAfterMs: 7000 }) : {},
  );
  expect(asked.map(({ at }) => at)).toEqual([0, 7000, 7000]);
  expect((await failure(paced(['a'], {}, () => failing(429, { retryAfterMs: 901_000 })))).code).toBe('asked-to-wait');
});

test('the interval holds between starts, whatever the concurrency', async () => {
  const { asked } = await paced(['a', 'b', 'c'], { concurrency: 8, intervalMs: 250 });
  expect(asked.map(({ at }) => at)).toEqual([250, 500, 750]);
});

test("a Retry-After date is read against the server's clock", () => {
  expect(
    retryAfterMs({
      status: 429,
      headers: { date: 'Mon, 01 Jan 2001 00:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2001 00:00:07 GMT' },
    }),
  ).toBe(7000);
});

test.each([
  ['Crawl-delay', 'Crawl-delay: 0.1', undefined],
  ['--rate', '', 10],
])('%s spaces the requests', async (_, line, rate) => {
  const { site } = await crawled({ ...hub(2), '/robots.txt': file(`User-agent: *\n${line}`) }, { rate });
  expect((site.seen.at(-1)?.at ?? 0) - (site.seen[0]?.at ?? 0)).toBeGreaterThan((site.seen.length - 1) * 99);
});

/** The limit after each round, for a server whose latency is a function of the limit and the round. */
function limits(rounds: number, latencyMs: (limit: number, round: number) => number | undefined) {
  const throttle = new Throttle(8);
  return Array.from({ length: rounds }, (_, round) => {
    const { limit, epoch } = throttle;
    for (let i = 0; i < (round === 0 ? 8 : Math.max(6, limit)); i++) throttle.record(epoch, latencyMs(limit, round));
    return throttle.limit;
  });
}

test.each([
  ['is steady', () => 300, [8, 8, 8, 8]],
  [
    'fails for a while',
    (_: number, round: number) => (round === 1 || round === 2 ? undefined : 50),
    [8, 4, 2, 3, 4, 5, 6, 7, 8],
  ],
  [
    'queues beyond two requests',
    (limit: number, round: number) => (round === 0 || limit <= 2 ? 50 : limit * 150),
    [8, 4, 2, 3, 2, 3],
  ],
  ['has slower pages from now on', (_: number, round: number) => (round === 0 ? 10 : 900), [8, 4, 5, 6, 7, 8, 8]],
])('the limit for a server that %s', (_, latencyMs, expected) =>
  expect(limits(expected.length, latencyMs)).toEqual(expected),
);

test('a rate limiter that gives no Retry-After costs no page', async () => {
  let allowedAt = 0;
  const { kinds } = await paced(times(200, String), { concurrency: 8, retries: 3 }, (_url, _tries, now) => {
    if (now < allowedAt) return failing(429);
    allowedAt = now + 20;
    return {};
  });
  expect(kinds).toEqual(times(200, () => 'page'));
});

test('after overload the host keeps a worker free, and pages that are merely broken slow nothing for long', () => {
  const overload = new Overload();
  overload.settle(overload.noteRefusal(5), false);
  expect(overload.ceiling).toBe(Number.POSITIVE_INFINITY);
  overload.settle(overload.noteRefusal(5), true);
  times(249, () => overload.noteAnswer(3));
  expect(overload.ceiling).toBe(3);
  // A rare refusal among many answers at the same load is chance.
  times(20, () => overload.noteAnswer(8));
  overload.settle(overload.noteRefusal(8), true);
  expect(overload.ceiling).toBe(Number.POSITIVE_INFINITY);
});

test('a crawl stays below a host with four workers', async () => {
  let busy = 0;
  const atOnce = [];
  const work = async () => {
    atOnce.push(busy + 1);
    if (busy >= 4) return { status: 503 };
    busy++;
    await setTimeout(20);
    busy--;
    return '';
  };
  const { listed } = await crawled(
    hub(120, () => work),
    { retries: 2 },
  );
  expect([listed, Math.max(...atOnce.slice(40)) < 4]).toEqual([121, true]);
});
