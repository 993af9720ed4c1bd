import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, canonical, prose, times } from '../../support/server.ts';

const items = (i) => `<ul>${times(3, (n) => `<li>${a(`/item/${n}`)} ${prose(i * 3 + n)}`).join('')}</ul>`;

test.each([
  ['pages of their own', (i) => `/shop?id=${i}`, prose, 10],
  ['copies with a word changed', (i) => `/shop?colour=${i}`, (i) => `${prose(99)} ${i}`, 0],
  ['filters of a listing', (i) => `/shop?tag=${i}`, items, 0],
  ['later pages', (i) => `/shop/page/${i + 2}`, prose, 0],
])('ten %s that name one canonical', async (_, pathOf, mainOf, errors) => {
  const pages = times(10, (i) => [pathOf(i), { main: mainOf(i), ...canonical('/shop') }]);
  const { findings } = await audited({ '/': a(times(10, pathOf)), '/shop': prose(99), ...Object.fromEntries(pages) });
  expect(findings.filter(({ rule }) => rule === 'canonical-to-one')).toHaveLength(errors);
});
