import { expect, test } from 'vitest';
import { auditOf } from '../../support/jobs.ts';
import { scratch } from '../../support/scratch.ts';
import { a, certificateIn, serve } from '../../support/server.ts';

test('what an https page loads counts, and what it links to does not', async () => {
  const site = await serve(
    { '/': a('/a', 'http://other.test/'), '/a': '<img src="http://cdn.test/a.png">' },
    certificateIn(scratch().dir),
  );
  expect((await auditOf(site.origin, { insecure: true })).brief).toEqual(['mixed-content /a']);
});
