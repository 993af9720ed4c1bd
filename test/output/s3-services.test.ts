import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';
import { type Routes, serve } from '../support/server.ts';

/** Builds a sitemap into s3://maps/www. */
async function upload(endpoint: string, route: Routes[string]) {
  const server = await serve({ '*': route });
  const env = {
    AWS_ACCESS_KEY_ID: 'test-access',
    AWS_SECRET_ACCESS_KEY: 'test-secret-key',
    AWS_SESSION_TOKEN: 'test/token',
    AWS_ENDPOINT_URL_S3: `http://${endpoint.replace(/\/|$/, `:${server.port}/`)}`,
  };
  const host = endpoint.split('/', 1)[0];
  const args = ['build', '--out', 's3://maps/www', '--resolve', `${host}:127.0.0.1`];
  return { ...(await scratch().run(args, { env, input: 'https://shop.test/a' })), seen: server.seen };
}

test.each([
  ['maps.oss.test', '/www/sitemap.xml'],
  ['maps.oss.test/maps', '/maps/www/sitemap.xml'],
  ['mapstore.test', '/maps/www/sitemap.xml'],
  ['r2.test/maps', '/maps/www/sitemap.xml'],
  ['r2.test/s3/maps/', '/s3/maps/www/sitemap.xml'],
  ['r2.test/sitemaps', '/sitemaps/maps/www/sitemap.xml'],
  ['maps', '/maps/www/sitemap.xml'],
])('the endpoint %s gets the sitemap at %s', async (endpoint, path) => {
  const { code, seen } = await upload(endpoint, ({ method }) => ({ status: method === 'GET' ? 404 : 200, body: '' }));
  expect([code, seen.findLast(({ method }) => method === 'PUT')?.url]).toEqual([0, path]);
});

test("a denial gives the service's reason on one line, and no key", async () => {
  const { code, stderr } = await upload('store.test', {
    status: 403,
    body: `<Error><Code>AccessDenied</Code><Message>test-access &amp; test%2Ftoken\n\x1b may not.</Message>
      <Details><![CDATA[Billing is off.]]></Details><StringToSign>unshown</StringToSign></Error>`,
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining('"*** & *** may not. Billing is off."')]);
  expect(stderr).not.toContain('unshown');
});
