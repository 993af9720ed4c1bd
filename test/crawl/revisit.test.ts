import { expect, test } from 'vitest';
import { failure, job, pathOf } from '../support/jobs.ts';
import { a, times } from '../support/server.ts';

test('a fifth of the requests finds every new page and the busy ones, and no page waits more than ten runs', async () => {
  let [run, asked] = [0, new Set<string>()];
  const fetch = ({ url }: Request) => {
    const path = pathOf(url);
    const [, section, item] = /^\/(?:(\d)\/(\d+)?)?$/.exec(path) ?? [];
    if (path !== '/' && !section) return new Response('', { status: 404 });
    asked.add(path);
    const links = item
      ? []
      : section
        ? times(section === '0' ? 50 + run : 50, (i) => `/${section}/${i}`)
        : times(4, (i) => `/${i}/`);
    return new Response(`<title>${path}</title>${path === '/2/7' ? `Edit ${run}` : 'Words'}${a(links)}`, {
      headers: { 'content-type': 'text/html' },
    });
  };
  const { crawl } = job('https://news.test');
  let known = (await crawl({ fetch, revisit: 20 })).listed;
  const lastAsked = new Map([...asked].map((path) => [path, 0]));
  for (run = 1; run <= 14; run++) {
    asked = new Set();
    const { listed, carriedOver } = await crawl({ fetch, revisit: 20 });
    expect([listed, carriedOver?.urls]).toEqual([known + 1, listed - asked.size]);
    expect(asked.size).toBeLessThanOrEqual(known / 5 + 1);
    if (run > 11) expect(asked).toContain('/2/7');
    for (const path of asked) lastAsked.set(path, run);
    expect(run - Math.min(...lastAsked.values())).toBeLessThan(10);
    known = listed;
  }
  asked = new Set();
  expect([(await crawl({ fetch })).listed, asked.size]).toEqual([known + 1, known + 1]);
});

/** An app whose pages `pageAt` gives: their markup, or nothing for a 404. */
function appOf(pageAt: (path: string) => string | Response | undefined) {
  const fetch = ({ url }: Request) => {
    const page = pageAt(pathOf(url));
    if (typeof page !== 'string') return page ?? new Response('', { status: 404 });
    return new Response(`<title>${url}</title>${page}`, { headers: { 'content-type': 'text/html' } });
  };
  const { crawl } = job('https://news.test');
  return (revisit: number) => crawl({ fetch, revisit });
}

test('posts that slide from a fresh listing page to a carried one stay listed', async () => {
  let posts = 200;
  const crawl = appOf((path) => {
    if (path.startsWith('/post-')) return 'Words';
    const page = path === '/' ? 0 : Number(/^\/list-(\d+)$/.exec(path)?.[1]);
    if (!(page < 22)) return undefined;
    return a(
      times(10, (i) => `/post-${Math.max(1, posts - page * 10 - i)}`),
      page < 21 ? `/list-${page + 1}` : [],
    );
  });
  await crawl(20);
  for (const added of [3, 3, 3]) {
    posts += added;
    expect(await crawl(20)).toMatchObject({ listed: posts + 22, changes: { removed: 0 } });
  }
});

test('asking for the busy pages is no mass change', async () => {
  let run = 0;
  const crawl = appOf((path) => {
    if (path === '/') return a(times(700, (i) => `/n/${i}`));
    return path.startsWith('/n/') ? `Edit ${Number(path.slice(3)) % 5 === 0 ? run : 0}` : undefined;
  });
  for (; run < 6; run++) expect((await crawl(25)).codes).toEqual([]);
});

test('a wall is refused although the sample has fewer than fifty pages', async () => {
  let isWalled = false;
  const crawl = appOf((path) => {
    if (path === '/') return a(times(200, (i) => `/n/${i}`));
    if (!path.startsWith('/n/')) return undefined;
    return isWalled ? Response.redirect('https://news.test/login', 302) : 'Words';
  });
  await crawl(20);
  isWalled = true;
  expect((await failure(crawl(20))).code).toBe('too-few-pages');
});
