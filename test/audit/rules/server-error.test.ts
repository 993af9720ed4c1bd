import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a } from '../../support/server.ts';

test('a 5xx and a dropped connection both count', async () => {
  const { brief } = await audited({
    '/': a('/down', '/reset'),
    '/down': { status: 503 },
    '/reset': (_, response) => void response.destroy(),
  });
  expect(brief).toEqual(['mostly-unread /', 'server-error /down', 'server-error /reset']);
});
