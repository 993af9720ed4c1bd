// The page of changes as `diff` writes it after real crawls.
import { expect, test } from 'vitest';
import { diff } from '../../src/index.ts';
import { failure, job } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { a, hub, movedTo, robotsMeta, serve, times } from '../support/server.ts';
import { reportOpener, texts } from './report-browser.ts';

async function instant() {
  await new Promise((done) => setTimeout(done, 5));
  return new Date();
}

describeWith('chromium', 'the page of changes of a site', () => {
  const open = reportOpener('section[aria-label=Changes]');
  async function watched(routes) {
    const site = await serve(routes);
    const { crawl, state, folder } = job(site.origin);
    await crawl();
    const pageSince = async (since: string | Date = '30d') => {
      await diff({ state, since, report: folder.path('changes.html') });
      return open(folder.read('changes.html'));
    };
    return { routes: site.routes, crawl, pageSince };
  }

  test('shows an open alert from before its period, and a period with no run', async () => {
    const { routes, crawl, pageSince } = await watched(hub(20));
    routes['/n/1'] = robotsMeta('noindex');
    await crawl();
    const since = await instant();
    const unchecked = await pageSince(since);
    await texts(unchecked.locator('h1')).toEqual([
      'The site was not checked in this period, and 1 alert is still open',
    ]);
    routes['/n/1'] = { status: 410 };
    await crawl();
    const page = await pageSince(since);
    await texts(page.locator('h1, .cause')).toEqual(['1 alert is still open', 'the page was deleted (410)']);
    expect(await page.locator('body').innerText()).not.toMatch(/release|migration/i);
  });

  test('tells of refused runs, with their cause', async () => {
    const { routes, crawl, pageSince } = await watched(hub(40));
    for (let i = 0; i < 20; i++) routes[`/n/${i}`] = robotsMeta('noindex');
    await failure(crawl());
    const page = await pageSince();
    await texts(page.locator('h1, .refusal > p')).toEqual([
      'The last check was refused or failed',
      '20 pages: the page asks search engines not to show it',
    ]);
    expect(await page.locator('body').innerText()).not.toMatch(/Nothing changed|no alerts/i);
    expect(await page.locator('.seal.error').count()).toBe(1);
  });

  test('names the section of a fall under /en/, a status, a target and a return', async () => {
    const [posts, items] = [times(5, (i) => `/en/blog/${i}`), times(30, (i) => `/en/shop/${i}`)];
    const pages = Object.fromEntries([...posts, ...items].map((path) => [path, '']));
    const { routes, crawl, pageSince } = await watched({ '/': movedTo('/en/'), '/en/': a(posts, items), ...pages });
    for (const path of posts) routes[path] = { status: 410 };
    routes['/en/'] = a(items);
    await crawl();
    Object.assign(routes, { '/en/': a(items, posts[0]), '/en/blog/0': '', '/en/shop/1': movedTo('/en/shop/2') });
    await crawl();
    const page = await pageSince();
    expect(await page.locator('.history .note').innerText()).toMatch(
      /largest fall was on \d+ \w+ \d+, by 5 pages, all in \/en\/blog\/\./,
    );
    await texts(page.locator('.words')).toEqual(
      expect.arrayContaining([
        'Came back to the sitemap',
        'Left the sitemap: it sends visitors on to /en/shop/2',
        'Left the sitemap: the page was deleted (410)',
      ]),
    );
  });
});
