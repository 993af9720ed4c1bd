import type { ServerResponse } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { build } from '../../src/index.ts';
import { type Answer, serve } from '../support/server.ts';

const PAGE = 'https://shop.test/a';
const s3Error = (status: number, code: string): Answer => ({ status, body: `<Error><Code>${code}</Code></Error>` });

/** An empty bucket whose first upload of the sitemap fails. Returns the bodies of all its uploads. */
async function bucketThatFailsOnce(fail: (response: ServerResponse) => Answer | undefined) {
  const uploads: string[] = [];
  const { origin } = await serve({
    '*': ({ method, url, body }, response) => {
      if (method === 'GET') return s3Error(404, 'NoSuchKey');
      if (method === 'PUT' && url === '/site/sitemap.xml' && uploads.push(body) === 1) return fail(response);
      return { body: '' };
    },
  });
  vi.stubEnv('AWS_ACCESS_KEY_ID', 'test-access');
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', 'test-secret-key');
  vi.stubEnv('AWS_SESSION_TOKEN', undefined);
  vi.stubEnv('AWS_ENDPOINT_URL_S3', origin);
  onTestFinished(() => void vi.unstubAllEnvs());
  return uploads;
}

test.each([
  ['503 SlowDown', () => s3Error(503, 'SlowDown')],
  ['400 RequestTimeout', () => s3Error(400, 'RequestTimeout')],
  ['409 OperationAborted', () => s3Error(409, 'OperationAborted')],
  ['a dropped connection', (response: ServerResponse) => void response.destroy()],
])('an upload is sent again after %s', async (_, fail) => {
  const uploads = await bucketThatFailsOnce(fail);
  await build({ input: [PAGE], out: 's3://site' });
  expect(uploads).toEqual([expect.stringContaining(PAGE), uploads[0]]);
});

test('a refused upload is not sent again', async () => {
  const uploads = await bucketThatFailsOnce(() => s3Error(403, 'AccessDenied'));
  await expect(build({ input: [PAGE], out: 's3://site' })).rejects.toThrow('AccessDenied');
  expect(uploads).toHaveLength(1);
});
