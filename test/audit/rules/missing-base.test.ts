import { expect, test } from 'vitest';
import { auditOf } from '../../support/jobs.ts';
import { scratch } from '../../support/scratch.ts';
import { a, serve } from '../../support/server.ts';

const briefOf = async (home: string, about: string) => {
  const site = await serve({ '/docs/': a('/docs/about/') + home, '/docs/about/': about });
  return (await auditOf(`${site.origin}/docs/`)).brief;
};

test('a link leaves the root, and its path is there under the root', async () => {
  expect(await briefOf(a('/about', '/pricing/'), a('/'))).toEqual(['missing-base /', 'missing-base /about']);
});

test("the host's home page alone, and a page's own other version, are meant", async () => {
  expect(await briefOf(a('/pricing/'), a('/', '/about/'))).toEqual([]);
});

test('in a build folder, the page need not have a working link', async () => {
  const folder = scratch();
  folder.write('dist/index.html', `<title>Home</title>${a('/about/', '/pricing/')}`);
  folder.write('dist/about/index.html', '<title>About</title>');
  const { brief } = await auditOf(folder.path('dist'), { publicUrl: 'https://shop.test/docs/' });
  expect(brief).toEqual(['missing-base /about/']);
});
