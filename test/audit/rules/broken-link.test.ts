import { expect, test } from 'vitest';
import { audited } from '../../support/jobs.ts';
import { a, alternates, canonical, movedTo } from '../../support/server.ts';

test('one finding for a target, with every page that leads there, through a redirect too', async () => {
  const { brief, findings } = await audited({
    '/': a('/a', '/b', '/gone'),
    '/a': a('/gone#x'),
    '/b': a('/old'),
    '/old': movedTo('/gone'),
  });
  expect(brief).toEqual(['broken-link /gone']);
  expect(findings[0]?.foundOn).toEqual(['/', '/a', '/b']);
});

test('a redirect to nowhere is broken, and so is a link on a page that no other rule speaks of', async () => {
  const { brief } = await audited({
    '/': a('/nowhere', '/mail', '/hidden'),
    '/nowhere': { status: 302 },
    '/mail': movedTo('mailto:a@shop.test'),
    '/hidden': { head: '<meta name=robots content=noindex><link rel=alternate hreflang=de href=/de>', main: a('/de') },
  });
  expect(brief).toEqual(['broken-link /de', 'broken-link /nowhere']);
});

test('a link is broken although its page also names the target as an alternate or a canonical', async () => {
  const { findings } = await audited({
    '/': a('/en', '/fr', '/copy'),
    '/en': { ...alternates({ en: '/en', de: '/de' }), main: a('de#top') },
    '/fr': alternates({ fr: '/fr', de: '/de' }),
    '/copy': { ...canonical('/original'), main: a('/original') },
  });
  expect(findings.filter(({ rule }) => rule === 'broken-link')).toMatchObject([
    { url: '/de', foundOn: ['/en'] },
    { url: '/original', foundOn: ['/copy'] },
  ]);
});
