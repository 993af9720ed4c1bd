import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { file, hub, robotsMeta } from '../../support/server.ts';

const CHALLENGE = { status: 403, headers: { 'cf-mitigated': 'challenge' } };

test.each([
  ['are bot challenges', hub(4, () => CHALLENGE), {}, true],
  ['ask for a password', hub(4, () => ({ status: 401 })), {}, true],
  [
    'are in an app that is not rendered',
    { '/': { body: '<div></div><script src=/app.js></script>' } },
    { render: 'never' },
    true,
  ],
  ['are not found', hub(4, () => ({ status: 404 })), {}, false],
  ['are excluded', hub(4, () => CHALLENGE), { exclude: '/n/' }, false],
  ['are barred', { ...hub(4, () => CHALLENGE), '/robots.txt': file('User-agent: *\nDisallow: /n/') }, {}, false],
])('most pages %s', async (_, routes, options, isFound) => {
  expect((await audited(routes, options)).brief.includes('mostly-unread /')).toBe(isFound);
});

test('most pages being noindex is said beside the verdict', async () => {
  expect((await audited(hub(4, () => robotsMeta('noindex')))).caveats).toContainEqual(
    expect.stringContaining('4 of 5 pages are marked noindex'),
  );
});
