import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type CrawlOptions, why } from '../../src/index.ts';
import { job, pathOf } from '../support/jobs.ts';
import { a, times } from '../support/server.ts';

const NOINDEX = '<meta name="robots" content="noindex">';
const wordFor = (i: number) => `w${[...String(i)].map((digit) => 'abcdefghij'[Number(digit)]).join('')}`;
const article = (i: number, links: string[], edit = '') =>
  `<title>${wordFor(i)}</title><main>All about ${wordFor(i)} ${edit}</main><nav>${a(links)}</nav>`;
const EDITS = times(20, (i) => `/w?title=${i}&action=edit`);
const REVISIONS = times(20, (i) => `/w?oldid=${i}`);
const each = (paths: string[], page: (i: number) => string | number) =>
  Object.fromEntries(paths.map((path, i) => [path, page(i)]));
const wiki = (): Record<string, string | number> => ({
  '/': a(times(20, (i) => `/p/${i}`)),
  ...each(
    times(20, (i) => `/p/${i}`),
    (i) => article(i, [EDITS[i], REVISIONS[i]]),
  ),
  ...each([...EDITS, ...REVISIONS], () => NOINDEX),
});

/** A site whose `pages` are markup or a status. `run` crawls it, and `asked` gives those of some paths that it requested. */
function siteOf(pages: Record<string, string | number>) {
  const { crawl, state } = job('https://wiki.test');
  async function run(options: Partial<CrawlOptions> = {}) {
    const seen = new Set<string>();
    const fetch = ({ url }: Request) => {
      seen.add(pathOf(url));
      const page = pages[pathOf(url)] ?? 404;
      return typeof page === 'number'
        ? new Response('', { status: page })
        : new Response(page, { headers: { 'content-type': url.endsWith('.xml') ? 'text/xml' : 'text/html' } });
    };
    return {
      ...(await crawl({ fetch, ...options })),
      asked: (paths: string[]) => paths.filter((path) => seen.has(path)),
    };
  }
  return { pages, state, run };
}

async function crawledOnce(pages = wiki()) {
  const site = siteOf(pages);
  return { ...site, first: await site.run() };
}

const sitemapOf = (entries: string[]) =>
  `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.map((entry) => `<url>${entry}</url>`).join('')}</urlset>`;

test('each rerun asks for a tenth of an idle group, in turn, and the others keep their verdicts', async () => {
  const { run, first, state } = await crawledOnce();
  expect([first.asked(EDITS), first.carriedOver]).toEqual([EDITS, undefined]);
  const firstAskedAt = (await why({ url: EDITS[0], state })).askedAt;
  const turns: string[] = [];
  for (let n = 1; n <= 10; n++) {
    const { asked, verdicts, carriedOver } = await run();
    turns.push(...asked(EDITS));
    expect([asked(EDITS).length, verdicts, carriedOver?.urls]).toEqual([2, first.verdicts, 36]);
    expect(carriedOver?.oldest?.runs).toBe(Math.min(n, 9));
    expect((await why({ url: EDITS[0], state })).askedAt === firstAskedAt).toBe(!turns.includes(EDITS[0]));
  }
  expect(turns.toSorted()).toEqual(EDITS.toSorted());
  expect((await run({ fresh: true })).asked(EDITS)).toEqual(EDITS);
});

test('a report of findings asks for every URL', async () => {
  const { run, state } = await crawledOnce();
  await run({ report: [`${state}.json`] });
  expect((await run({ report: [`${state}.json`] })).asked(EDITS)).toEqual(EDITS);
});

test('an edit wakes the URLs that were found on the page, and theirs if they changed too', async () => {
  const diffs = times(20, (i) => `/w?diff=${i}`);
  const history = (i: number, edit = '') => NOINDEX + article(100 + i, [diffs[i]], edit);
  const { run, pages } = await crawledOnce({ ...wiki(), ...each(REVISIONS, history), ...each(diffs, () => NOINDEX) });
  const edited = [3, 4, 5, 6];
  for (const i of edited) {
    pages[`/p/${i}`] = article(i, [EDITS[i], REVISIONS[i]], 'and more');
    pages[REVISIONS[i]] = history(i, 'and more');
  }
  const { asked, changes } = await run();
  for (const group of [EDITS, REVISIONS, diffs]) {
    expect(asked(edited.map((i) => group[i]))).toHaveLength(4);
    expect(asked(group).length).toBeLessThanOrEqual(6);
  }
  expect(changes).toEqual({ added: 0, changed: 4, removed: 0 });
});

test("a URL that failed, or that the site's sitemap names, is asked for", async () => {
  const [failed, named] = [EDITS.slice(0, 5), REVISIONS.slice(0, 5)];
  const { run, pages } = await crawledOnce({ ...wiki(), ...each(failed, (i) => (i ? 500 : 403)) });
  pages['/sitemap.xml'] = sitemapOf(['/', ...named].map((path) => `<loc>https://wiki.test${path}</loc>`));
  const { asked } = await run();
  expect([asked(failed), asked(named), asked(EDITS).length]).toEqual([failed, named, 7]);
});

test.each([
  ['is listed', (i: number) => article(200 + i, []), 41],
  ['leads to a new page', (i: number) => NOINDEX + a(`/draft/${i}`), 41],
])('if a URL of an idle group now %s, that group is asked for in the same run', async (_, page, listed) => {
  const { run, pages } = await crawledOnce();
  Object.assign(
    pages,
    each(REVISIONS, page),
    each(
      times(20, (i) => `/draft/${i}`),
      (i) => article(300 + i, []),
    ),
  );
  const second = await run();
  expect([second.listed, second.asked(REVISIONS), second.asked(EDITS).length]).toEqual([listed, REVISIONS, 2]);
});

test('the old answer of a duplicate is not listed when its page is edited', async () => {
  const copies = times(20, (i) => `/p/${i}?ref=home`);
  const pages = wiki();
  Object.assign(
    pages,
    { '/': pages['/'] + a(copies) },
    each(copies, (i) => pages[`/p/${i}`]),
  );
  const { run, first } = await crawledOnce(pages);
  for (const i of [1, 2, 3]) pages[`/p/${i}`] = pages[copies[i]] = article(i, [EDITS[i], REVISIONS[i]], 'and more');
  const { paths, asked } = await run();
  expect([paths, asked(copies).length <= 5]).toEqual([first.paths, true]);
});

test('a page that makes an idle URL its canonical is replaced by it', async () => {
  const versions = times(20, (i) => `/p/${i}?lang=en`);
  const naming = (i: number, path: string) => `<link rel="canonical" href="${path}">${article(i, [versions[i]])}`;
  const { run, pages } = await crawledOnce({
    ...wiki(),
    ...each(versions, (i) => naming(i, `/p/${i}`)),
    ...each(
      times(20, (i) => `/p/${i}`),
      (i) => naming(i, `/p/${i}`),
    ),
  });
  const [resting] = (await run()).asked(versions);
  const i = versions.indexOf(resting);
  pages[`/p/${i}`] = pages[resting] = naming(i, resting);
  const { paths } = await run();
  expect([paths.includes(resting), paths.includes(`/p/${i}`), paths.length]).toEqual([true, false, 21]);
});

test('a page that only the old links of idle URLs lead to is not kept', async () => {
  const linking = (links: string[]) => ({ '/': wiki()['/'] + a(links), ...each(EDITS, () => NOINDEX + a(links)) });
  const { run, pages } = await crawledOnce({ ...wiki(), ...linking(['/help']), '/help': article(99, []) });
  Object.assign(pages, linking([]));
  expect((await run()).verdicts['/help']).toBe('unlinked');
});

test('an idle URL that robots.txt now bars is not requested', async () => {
  const { run, pages } = await crawledOnce();
  pages['/robots.txt'] = 'User-agent: *\nDisallow: /w?oldid=';
  const { asked } = await run();
  expect([asked(REVISIONS), asked(EDITS).length]).toEqual([[], 2]);
});

test('a page whose only link has moved to an idle URL stays listed', async () => {
  const { run, pages } = await crawledOnce({ ...wiki(), '/': wiki()['/'] + a('/help'), '/help': article(99, []) });
  const [resting] = (await run()).asked(EDITS);
  Object.assign(pages, wiki(), { [resting]: NOINDEX + a('/help') });
  expect((await run()).verdicts['/help']).toBe('listed');
});

test('a group is asked for if one of it leads to a new page that other links reach too', async () => {
  const { run, pages } = await crawledOnce();
  Object.assign(
    pages,
    { '/': pages['/'] + a('/help'), '/help': article(99, []) },
    each(EDITS, () => NOINDEX + a('/help')),
  );
  const { asked } = await run();
  expect([asked(EDITS).length, asked(REVISIONS).length]).toEqual([20, 2]);
});

test('under --revisit, an edit does not make two pages of a page and its copy', async () => {
  const paths = times(60, (i) => `/p/${i}`);
  const all = [...paths, ...paths.map((path) => `${path}?ref=home`)];
  const version = (edit: string) => ({ '/': a(all), ...each(all, (i) => article(i % 60, [], i % 4 ? '' : edit)) });
  const { run, pages, first } = await crawledOnce(version(''));
  Object.assign(pages, version('and more'));
  for (let n = 0; n < 3; n++) expect((await run({ revisit: 20 })).paths).toEqual(first.paths);
});

test('a resumed run takes no carried URL for an answer, and keeps the answers that it has', async () => {
  const { run, pages } = await crawledOnce({
    ...wiki(),
    ...each(EDITS, () => NOINDEX + a('/last')),
    ...each(REVISIONS, () => NOINDEX + a('/last')),
    '/last': NOINDEX,
  });
  const interrupted = (options: Partial<CrawlOptions>) => {
    const stopper = new AbortController();
    const onProgress = ({ url }: { url: string }) => url.endsWith('/last') && stopper.abort();
    return expect(run({ ...options, concurrency: 1, signal: stopper.signal, onProgress })).rejects.toThrow();
  };
  await interrupted({});
  const named = REVISIONS.slice(0, 6);
  Object.assign(
    pages,
    each(named, () => 404),
    { '/sitemap.xml': sitemapOf(named.map((path) => `<loc>https://wiki.test${path}</loc>`)) },
  );
  const { verdicts } = await run();
  expect(named.map((path) => verdicts[path])).toEqual(Array(6).fill('http-error'));

  Object.assign(
    pages,
    each(EDITS, () => 404),
  );
  await interrupted({ fresh: true });
  const resumed = await run();
  expect(EDITS.map((path) => resumed.verdicts[path])).toEqual(Array(20).fill('http-error'));
});

test('of two groups that alone lead to a page, one is kept awake', async () => {
  const { run } = await crawledOnce({
    ...wiki(),
    ...each([...EDITS, ...REVISIONS], () => NOINDEX + a('/help')),
    '/help': article(99, []),
  });
  const { asked } = await run();
  expect([asked(EDITS).length, asked(REVISIONS).length].toSorted((x, y) => x - y)).toEqual([2, 20]);
});

test.each([
  ['/blog?page=', 12],
  ['/blog?p=', 12],
  ['/blog?news%5Bpage%5D=', 12],
  ['/blog?per_page=20&page=', 12],
  ['/blog?cursor=abc', 12],
  ['/blog?limitstart=', 12],
  ['/forum?f=2&start=', 12],
  ['/blog?sort=price&page=', 2],
  ['/history/', 12],
  ['/w?oldid=', 2],
])('of twelve noindex URLs that start with %s, a rerun asks for %i', async (start, count) => {
  const paths = times(12, (i) => start + (i + 2));
  const listings = ['/blog', '/forum?f=2'];
  const { run } = await crawledOnce({
    '/': a([...listings, ...paths]),
    ...each(listings, (i) => article(i, [])),
    ...each(paths, () => NOINDEX),
  });
  expect((await run()).asked(paths)).toHaveLength(count);
});

test('nine URLs are no group, and nor are ten of which one is listed', async () => {
  const [few, mixed] = [times(9, (i) => `/w?few=${i}`), times(20, (i) => `/w?id=${i}`)];
  const { run } = await crawledOnce({
    '/': a([...few, ...mixed]),
    ...each([...few, ...mixed], (i) => (i === 9 ? article(i, []) : NOINDEX)),
  });
  expect((await run()).asked([...few, ...mixed])).toHaveLength(29);
});

/** 300 pages and their sitemap, in which those of `edited` have a new text and a new date. */
function datedSite(edited: number[], buildDay = '') {
  const paths = times(300, (i) => `/p/${i}`);
  const dateOf = (i: number) => buildDay || (edited.includes(i) ? '2025-06-01' : `2024-0${1 + (i % 9)}-1${i % 7}`);
  return {
    '/': a(paths),
    ...each(paths, (i) => article(i, [], edited.includes(i) ? 'and more' : '')),
    '/sitemap.xml': sitemapOf(
      paths.map((path, i) => `<loc>https://wiki.test${path}</loc><lastmod>${dateOf(i)}</lastmod>`),
    ),
  };
}

test("--revisit asks first for the pages whose date in the site's sitemap moved, and for the rest of them in the next run", async () => {
  const { run, pages } = await crawledOnce(datedSite([]));
  pages['/sitemap.xml'] = 503;
  await run({ revisit: 10 });
  Object.assign(pages, datedSite(times(40, (i) => i * 7)));
  const runs = [await run({ revisit: 10 }), await run({ revisit: 10 })];
  expect(runs.map(({ changes }) => changes?.changed)).toEqual([30, 10]);
  expect(runs[0].asked(times(300, (i) => `/p/${i}`))).toHaveLength(30);
});

test('--revisit does not follow dates that a build has moved', async () => {
  const { run, pages } = await crawledOnce(datedSite([]));
  Object.assign(pages, datedSite([], '2025-06-01'));
  expect((await run({ revisit: 10 })).asked(times(300, (i) => `/p/${i}`)).length).toBeLessThan(22);
});

test('whatever is done to the pages of a site, a rerun lists what a run that asks for everything lists', async () => {
  const edit = fc.tuple(fc.nat(15), fc.constantFrom('edit', 'delete', 'hide', 'restore'));
  const property = fc.asyncProperty(
    fc.array(fc.array(edit, { maxLength: 3 }), { minLength: 3, maxLength: 3 }),
    async (runs) => {
      const states = times(16, (i) => (i < 14 ? 'restore' : 'delete'));
      const [usual, fresh] = [siteOf({}), siteOf({})];
      for (const [n, edits] of [[], ...runs].entries()) {
        for (const [i, what] of edits) states[i] = what === 'edit' ? `edit ${wordFor(n)}` : what;
        const live = times(16, (i) => i).filter((i) => states[i] !== 'delete');
        const pages: Record<string, string | number> = { '/': a(live.flatMap((i) => [`/p/${i}`, `/p/${i}?ref=home`])) };
        for (const [i, state] of states.entries()) {
          const page = (state === 'hide' ? NOINDEX : '') + article(i, [EDITS[i], `/p/${(i + 1) % 16}?print=1`], state);
          const versions = { '': page, '?ref=home': page, '?print=1': `<link rel="canonical" href="/p/${i}">${page}` };
          for (const [query, markup] of Object.entries(versions))
            pages[`/p/${i}${query}`] = state === 'delete' ? 404 : markup;
          pages[EDITS[i]] = NOINDEX + a(`/p/${i}`);
        }
        for (const site of [usual, fresh]) Object.assign(site.pages, pages);
        const [{ paths, carriedOver }, expected] = [
          await usual.run({ maxDrop: 100 }),
          await fresh.run({ maxDrop: 100, fresh: true }),
        ];
        expect([paths, carriedOver !== undefined]).toEqual([expected.paths, n > 0]);
      }
    },
  );
  await fc.assert(property, { seed: 33, numRuns: 5 });
});
