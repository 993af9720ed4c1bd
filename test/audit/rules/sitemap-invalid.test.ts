import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { file, hub, urlsetOf } from '../../support/server.ts';

test("validate's errors count, and a file that breaks off makes no page missing from it", async () => {
  const { brief } = await audited({
    ...hub(1),
    '/sitemap.xml': file(urlsetOf('<url><loc>{origin}/</loc></url><url>')),
  });
  expect(brief).toEqual(['sitemap-invalid /sitemap.xml']);
});
