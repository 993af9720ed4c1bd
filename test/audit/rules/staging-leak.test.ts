import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, hub } from '../../support/server.ts';

test('an absolute URL of the crawled origin leaks, wherever it stands', async () => {
  const { brief } = await audited(
    hub(
      4,
      (i) =>
        [
          a('{origin}/'),
          '<img srcset="/a 1x, {origin}/b 2x">',
          '<script type="application/ld+json">{"url":"{origin}/"}</script>',
          a('/', 'https://shop.test/'),
        ][i] ?? '',
    ),
    { publicUrl: 'https://shop.test', ignoreRule: 'staging-indexable' },
  );
  expect(brief).toEqual(['staging-leak /n/0', 'staging-leak /n/1', 'staging-leak /n/2']);
});
