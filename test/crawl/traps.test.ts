import { expect, test } from 'vitest';
import { job } from '../support/jobs.ts';
import { a, serve, times } from '../support/server.ts';

type Page = (url: URL) => string | undefined;
const MONTHS = 'Januar Februar März April Mai Juni Juli August September Oktober November Dezember'.split(' ');
const number = (url: URL, name: string) => Number(url.searchParams.get(name));
const spelt = (n: number) => n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)] ?? '');

async function siteOf(first: string, page: Page) {
  const site = await serve({
    '/': a(first, '/about'),
    '/about': '',
    '*': ({ url }) => page(new URL(url, 'http://x')) ?? { status: 404 },
  });
  return { site, ...job(site.origin) };
}

const COLOURS = 'red blue green black white grey pink gold'.split(' ');
const TRAPS: [string, string, number, Page][] = [
  [
    'filters in the path',
    '/by/',
    1500,
    ({ pathname }) =>
      pathname.startsWith('/by/')
        ? a(COLOURS.filter((name) => !pathname.includes(name)).map((name) => `${name}/`))
        : undefined,
  ],
  [
    'filters in one value',
    '/by?colour=any',
    1500,
    ({ pathname, search }) =>
      pathname === '/by'
        ? a(COLOURS.filter((name) => !search.includes(name)).map((name) => `${search},${name}`))
        : undefined,
  ],
  [
    'filters of several values, each with a second parameter',
    '/by',
    1500,
    ({ pathname, searchParams }) => {
      const adding = (name: string, value: string) => {
        const query = new URLSearchParams(searchParams);
        query.set(name, [...new Set([...(query.get(name)?.split('|') ?? []), value])].join('|'));
        query.set(`${name}_mode`, 'or');
        return `/by?${query}`;
      };
      return pathname === '/by'
        ? a(COLOURS.flatMap((value) => [adding('top', value), adding('leg', value)]))
        : undefined;
    },
  ],
  [
    'filters of several values in the path',
    '/by/',
    1500,
    ({ pathname }) => {
      const [whole, top = '', leg = ''] = /^\/by\/(?:top\/([^/]+)\/)?(?:leg\/([^/]+)\/)?$/.exec(pathname) ?? [];
      const part = (name, list, more) =>
        list || more ? `${name}/${[...new Set([...list.split(','), more])].filter(Boolean)}/` : '';
      return (
        whole &&
        a(
          COLOURS.flatMap((more) => [
            `/by/${part('top', top, more)}${part('leg', leg)}`,
            `/by/${part('top', top)}${part('leg', leg, more)}`,
          ]),
        )
      );
    },
  ],
  [
    'a link that is escaped once more',
    '/caf%C3%A9',
    12,
    ({ pathname }) => (pathname.startsWith('/caf') ? a(pathname.replaceAll('%', '%25')) : undefined),
  ],
  [
    'sign-in links that hold the page before',
    '/in?next=%2F',
    30,
    ({ pathname, search }) =>
      pathname === '/in' || pathname === '/up'
        ? a(['/in', '/up'].map((path) => `${path}?next=${encodeURIComponent(pathname + search)}`))
        : undefined,
  ],
  [
    'two shapes that take turns',
    '/day/1',
    300,
    ({ pathname }) => {
      const [, kind, n] = /^\/(day|go)\/(\d+)$/.exec(pathname) ?? [];
      return kind && a(kind === 'day' ? `/go/${n}` : `/day/${Number(n) + 1}`);
    },
  ],
  [
    'a path that grows in two ways',
    '/d/',
    200,
    ({ pathname }) => (pathname.startsWith('/d/') ? a('img/', 'css/') : undefined),
  ],
  ['a query that grows', '/q?s=1', 14, ({ pathname, search }) => (pathname === '/q' ? a(`${search}&s=1`) : undefined)],
  [
    'pagination past the end',
    '/list?page=1',
    300,
    (url) => (url.pathname === '/list' ? `No results ${a(`?page=${number(url, 'page') + 1}`)}` : undefined),
  ],
  [
    'a calendar whose months open their days',
    '/cal/2026/01/',
    4000,
    ({ pathname }) => {
      const [, year, month, day] = /^\/cal\/(\d+)\/(\d+)\/(\d*)$/.exec(pathname) ?? [];
      if (!year) return undefined;
      const at = (step: number) =>
        `/cal/${new Date(Date.UTC(Number(year), Number(month) - 1 + step)).toISOString().slice(0, 7).replace('-', '/')}/`;
      return `${MONTHS[Number(month) - 1]} ${
        day
          ? 'No events'
          : a(
              at(-1),
              at(1),
              times(28, (i) => `${i + 1}`),
            )
      }`;
    },
  ],
  [
    'filters that multiply',
    '/shop',
    3000,
    (url) => {
      const set = (name: string, value: number) =>
        `/shop?${new URLSearchParams({ ...Object.fromEntries(url.searchParams), [name]: String(value) })}`;
      return url.pathname === '/shop' ? a(times(7, (f) => times(4, (value) => set(`f${f}`, value))).flat()) : undefined;
    },
  ],
];

test.each(TRAPS)(
  '%s ends, the same way each time, and the suggested --exclude spares the work',
  async (_, first, most, page) => {
    const { site, crawl } = await siteOf(first, page);
    const cut = await crawl();
    expect(site.seen.length).toBeLessThan(most);
    expect(cut.verdicts['/about']).toBe('listed');
    expect((await crawl({ concurrency: 1 })).xml).toBe(cut.xml);

    const exclude = cut.warnings.flatMap(({ message }) => /--exclude '(.*?)'/.exec(message)?.[1] ?? []);
    expect(exclude).not.toEqual([]);
    const spared = await crawl({ exclude, force: true });
    expect([spared.leftOut.trap, spared.verdicts['/about']]).toEqual([undefined, 'listed']);
  },
);

test('of an endless calendar, the months with events are listed, and two dozen of the others', async () => {
  const { crawl } = await siteOf('/cal?m=500', (url) => {
    const n = number(url, 'm');
    return n ? `${n === 540 ? 'Harvest fair' : 'No events'} ${a(`?m=${n - 1}`, `?m=${n + 1}`)}` : undefined;
  });
  const months = (await crawl()).paths.filter((path) => path.startsWith('/cal'));
  expect([months.length, months.includes('/cal?m=540')]).toEqual([25, true]);
});

const LARGE: [string, string, number, Page][] = [
  [
    'a gallery',
    '/photo/1',
    400,
    ({ pathname }) => {
      const n = Number(/^\/photo\/(\d+)$/.exec(pathname)?.[1]);
      return n ? `<img src="/i/${n}.jpg">${a(n < 400 ? `/photo/${n + 1}` : '/')}` : undefined;
    },
  ],
  [
    'daily rates',
    '/rates?day=1',
    400,
    (url) => {
      const n = number(url, 'day');
      return n ? `Rate: 1.${n} ${a(n < 400 ? `?day=${n + 1}` : '/')}` : undefined;
    },
  ],
  [
    'pagination of items that are linked elsewhere too',
    '/list?page=1',
    800,
    (url) => {
      const n = number(url, 'page');
      if (n)
        return a(`/item/${n}`, n < 400 ? `?page=${n + 1}` : '/', n === 1 ? times(400, (i) => `/item/${i + 1}`) : []);
      return url.pathname.startsWith('/item/') ? '' : undefined;
    },
  ],
  [
    'a chain of articles',
    '/story/1',
    500,
    ({ pathname }) => {
      const n = Number(/^\/story\/(\d+)/.exec(pathname)?.[1]);
      return n ? `${spelt(n)} ${a(n < 500 ? `/story/${n + 1}` : '/')}` : undefined;
    },
  ],
  [
    'thirty years of archive',
    '/archive/1995/01',
    720,
    ({ pathname }) => {
      const [, year, month, post] = /^\/archive\/(\d+)\/(\d+)(.*)/.exec(pathname) ?? [];
      const next = new Date(Date.UTC(Number(year ?? 0), Number(month ?? 0)))
        .toISOString()
        .slice(0, 7)
        .replace('-', '/');
      return year && (post ? '' : a(`${pathname}/post`, next < '2025' ? `/archive/${next}` : '/'));
    },
  ],
  [
    'a catalogue behind a script with many other views',
    '/index.php',
    1531,
    (url) => {
      const views = [...times(30, (i) => `?view=v${i}&own${i}=1`), ...times(1500, (i) => `?view=item&lang=en&id=${i}`)];
      return url.pathname === '/index.php'
        ? a(url.search ? `?view=item&lang=en&id=${(number(url, 'id') + 1) % 1500}` : views)
        : undefined;
    },
  ],
];

test.each(LARGE)('%s stays whole', async (_, first, pages, page) => {
  const { listed, warnings } = await (await siteOf(first, page)).crawl();
  expect([listed, warnings]).toEqual([pages + 2, []]);
});

test('--follow-traps lifts the limit', async () => {
  const { crawl } = await siteOf('/d/', ({ pathname }) =>
    pathname.startsWith('/d/') ? a(pathname.length < 20 ? 'd/' : '/') : undefined,
  );
  expect([(await crawl()).listed, (await crawl({ followTraps: true })).listed]).toEqual([5, 12]);
});

test('a token that every link mints anew ends the crawl, and a session id is dropped', async () => {
  let minted = 0;
  const fresh = (name: string, length: number) =>
    a(times(2, () => `/page?${name}=${(++minted).toString(16).padStart(length, '0')}`));
  const site = await serve({
    '/': () => fresh('t', 8) + fresh('sid', 32),
    '*': ({ url }) =>
      url.startsWith('/page') ? { title: 'Page', main: fresh('t', 8) + fresh('sid', 32) } : { status: 404 },
  });
  const { paths, warnings } = await job(site.origin).crawl();
  expect([paths, warnings]).toEqual([
    ['/', '/page'],
    [{ code: 'trap', message: expect.stringContaining('--strip-param'), options: { exclude: ['/page?t=*'] } }],
  ]);
});

test('numbered sections are no filters', async () => {
  const { crawl } = await siteOf('/law?section=1', (url) => {
    const section = url.searchParams.get('section');
    return section
      ? `${spelt(Number(section.replaceAll('.', '')))} ${section.length < 7 ? a(times(7, (i) => `?section=${section}.${i}`)) : ''}`
      : undefined;
  });
  expect((await crawl()).listed).toBe(402);
});
