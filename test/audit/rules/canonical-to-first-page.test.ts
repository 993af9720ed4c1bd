import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, canonical, prose, times } from '../../support/server.ts';

/** Three pages of a listing, each with a post of its own. */
function blog(pathOf: (n: number) => string, canonicalOf: (path: string) => string) {
  const paths = ['/blog/', pathOf(2), pathOf(3)];
  const head = (path: string) => `${canonical(canonicalOf(path)).head}<meta name=description content="Our news">`;
  const pages = paths.map((path, i) => [
    path,
    { title: 'Blog', head: head(path), main: a(`/post/${'abc'[i]}`, paths) },
  ]);
  const posts = times(3, (i) => [`/post/${'abc'[i]}`, prose(i)]);
  return { '/': a('/blog/'), ...Object.fromEntries([...pages, ...posts]) };
}

const FORMS = ['/blog/page/#/', '/blog/?page=#', '/blog/#/', '/blog/?after=c#'];

test.each(FORMS)('later pages at %s are warned of if they name the first', async (form) => {
  const pathOf = (n: number) => form.replace('#', `${n}`);
  const { brief } = await audited(blog(pathOf, () => '/blog/'));
  expect(brief).toEqual([2, 3].map((n) => `canonical-to-first-page ${pathOf(n)}`));
});

test.each(FORMS)('later pages at %s that name themselves may share a title and a description', async (form) => {
  const routes = blog(
    (n) => form.replace('#', `${n}`),
    (path) => path,
  );
  const { brief } = await audited(routes, { lean: false, onPage: true });
  expect(brief.filter((line) => /^(?:duplicate|canonical)/.test(line))).toEqual([]);
});

test('a copy of the first page may name it', async () => {
  const first = { title: 'Blog', ...canonical('/blog/'), main: a('/post', '/blog/?page=1') };
  const { brief } = await audited({ '/': a('/blog/'), '/blog/': first, '/blog/?page=1': first, '/post': '' });
  expect(brief).toEqual([]);
});
