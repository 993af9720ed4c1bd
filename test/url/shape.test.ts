import { expect, test } from 'vitest';
import { isPageOfAList, isPagingParameter, numberedOf, titleWithoutPaging } from '../../src/url/paging.ts';
import { folderPatternOf, sectionShapeOf, shapeOf, withoutQueryValues } from '../../src/url/shape.ts';

const SITE = 'https://shop.test';

test.each([
  [
    '/repo/tree/v2/readme?id=7',
    '/repo/tree/v2/readme?id=*',
    '/repo/tree/v0/readme?id=',
    '/repo/tree/*?id=*',
    '/repo/*/*/*?id=',
  ],
  ['/2024/tea', '/2024/tea', '/0/tea', '/*/*', '/0/*?'],
  ['/about', '/about', '/about', '/*', '/*?'],
])('the shapes of %s', (path, ...shapes) => {
  const url = SITE + path;
  expect([withoutQueryValues(path), shapeOf(url), folderPatternOf(url), sectionShapeOf(url)]).toEqual(shapes);
});

test.each([
  ['/blog/page/2/', 'named', '/blog/'],
  ['/blog?seite=2&tag=a', 'named', '/blog?tag=a'],
  ['/blog?start=20', 'offset', '/blog'],
  ['/blog/2', 'bare', '/blog/'],
])('%s has a %s number, and may follow %s', (path, form, first) => {
  expect(numberedOf(SITE + path)).toMatchObject({ form, firstPages: expect.arrayContaining([SITE + first]) });
});

test('a date and a page size are no page numbers, and a title loses its paging', () => {
  expect(numberedOf(`${SITE}/2024/05/`)).toBeUndefined();
  expect(['news[page]=2', 'per_page=20'].map(isPageOfAList)).toEqual([true, false]);
  expect(['limitstart', 'per_page'].map(isPagingParameter)).toEqual([true, false]);
  expect(titleWithoutPaging('Blog, page 2 of 9')).toBe('Blog');
});
