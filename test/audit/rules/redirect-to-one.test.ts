import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, hub, movedTo, prose, serve, sitemapOf, times } from '../../support/server.ts';

async function moved(pages, main, by = '') {
  const live = await serve({ ...hub(pages, prose), '/map.xml': sitemapOf(...times(pages, (i) => `/n/${i}`)) });
  const { findings } = await audited(
    { ...hub(pages, () => movedTo('/all')), '/': a('/all'), '/all': main },
    { compare: live.origin + by },
  );
  return findings.filter(({ url }) => url.startsWith('/n/')).map(({ rule }) => rule);
}

test.each(['', '/map.xml'])(
  'ten different pages sent to one that is not like them are each reported once (%s)',
  async (by) => {
    expect(await moved(10, prose(99), by)).toEqual(times(10, () => 'redirect-to-one'));
  },
);

test('nine are not, nor pages that were joined into one', async () => {
  expect([...(await moved(9, prose(99))), ...(await moved(10, times(10, prose).join(' ')))]).not.toContain(
    'redirect-to-one',
  );
});
