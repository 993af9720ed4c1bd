import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, movedTo, serve } from '../../support/server.ts';

test('a move by 302 or by a delayed refresh, but not by one of 0 seconds', async () => {
  const live = await serve({ '/': a('/a', '/b', '/c', '/d', '/e'), '/d': '', '/e': '', '/a': '', '/b': '', '/c': '' });
  const routes = {
    '/': a('/x', '/y', '/z'),
    '/a': movedTo('/x', 302),
    '/b': { head: '<meta http-equiv=refresh content="3;url=/y">' },
    '/d': { head: '<meta http-equiv=refresh content="0;url=/y">' },
    '/e': { headers: { refresh: '0; url=/z' } },
    '/c': movedTo('/z', 308),
    '/x': '',
    '/y': '',
    '/z': '',
  };
  expect((await audited(routes, { compare: live.origin, ignoreRule: 'changed-title' })).brief).toEqual([
    'temporary-redirect /a',
    'temporary-redirect /b',
  ]);
});
