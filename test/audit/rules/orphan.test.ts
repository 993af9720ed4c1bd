import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, movedTo, sitemapOf } from '../../support/server.ts';

test('a page that only links to itself is an orphan, and so is what only an orphan links to; the start page is not', async () => {
  const { brief } = await audited({
    '/': '',
    '/lonely': a('/lonely', '/behind'),
    '/behind': '',
    '/sitemap.xml': sitemapOf('/', '/lonely', '/behind'),
  });
  expect(brief).toEqual(['orphan /behind', 'orphan /lonely']);
});

test('a page whose only link is on an excluded page is no orphan', async () => {
  const routes = { '/sitemap.xml': sitemapOf('/', '/post'), '/': a('/tag/x'), '/tag/x': a('/post'), '/post': '' };
  const { brief, notChecked } = await audited(routes, { exclude: '/tag/' });
  expect([brief, notChecked.find(({ rule }) => rule === 'orphan')?.why]).toEqual([
    [],
    expect.stringContaining('--exclude'),
  ]);
});

test('pages that link only to each other are orphans, unless a nofollow link or a redirect leads to one', async () => {
  const pair = (name: string) => ({ [`/${name}/a`]: a(`/${name}/b`), [`/${name}/b`]: a(`/${name}/a`) });
  const pairs = { ...pair('lost'), ...pair('shy'), ...pair('moved') };
  const { brief } = await audited({
    ...pairs,
    '/': `<a href="/shy/a" rel="nofollow">Shy</a>${a('/old')}`,
    '/old': movedTo('/moved/a'),
    '/sitemap.xml': sitemapOf('/', ...Object.keys(pairs)),
  });
  expect(brief.filter((line) => line.startsWith('orphan'))).toEqual(['orphan /lost/a', 'orphan /lost/b']);
});
