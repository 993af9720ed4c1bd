import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, movedTo } from '../../support/server.ts';

test('a fragment must exist on its page, also through a redirect', async () => {
  const { findings } = await audited(
    {
      '/': `<p id="here"></p>${a('#', '#top', '#/cart', '#popup%3Aid%3D1', '/own#replaced', '#:~:text=x', '#here', '#lost', '/a#%C3%BCber', '/a#old', '/a#none', '/was#über', '/was#gone')}`,
      '/a': '<h2 id="über">x</h2><a name="old"></a>',
      '/own': movedTo('/a#old', 302),
      '/was': movedTo('/a', 302),
    },
    { ignoreRule: ['sitemap-missing', 'link-to-redirect'] },
  );
  expect(findings.map(({ rule, url, foundOn }) => `${rule} ${url} ${foundOn}`)).toEqual(
    ['/#lost', '/a#none', '/was#gone'].map((url) => `broken-fragment ${url} /`),
  );
});

test('those beyond the limit are counted', async () => {
  const { findings, caveats } = await audited({
    '/': Array.from({ length: 20_003 }, (_, i) => `<a href=#s${i}>on</a>`).join(''),
  });
  expect([findings.filter(({ rule }) => rule === 'broken-fragment').length, caveats]).toEqual([
    20_000,
    expect.arrayContaining([expect.stringContaining('3 more faults')]),
  ]);
});
