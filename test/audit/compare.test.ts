import { expect, test } from 'vitest';
import { audited } from '../support/jobs.ts';
import { a, file, hub, movedTo, prose, robotsMeta, serve } from '../support/server.ts';

const PDF = file('%PDF', 'application/pdf');

test("production's documents, redirects, words and snippets must survive", async () => {
  const both = { '/kept.pdf': PDF, '/short': movedTo('https://other.test/', 302), '/edited': prose(1) };
  const live = await serve({
    ...both,
    '/': a('/kept.pdf', '/lost.pdf', '/short', '/legacy', '/broken', '/edited', '/swapped', '/snippet'),
    '/lost.pdf': PDF,
    '/legacy': movedTo('/edited'),
    '/broken': movedTo('/none'),
    '/swapped': prose(2),
    '/snippet': '',
  });
  const routes = {
    ...both,
    '/': a('/edited', '/swapped', '/snippet'),
    '/edited': `${prose(5)} ${prose(1)}`,
    '/swapped': prose(3),
    '/snippet': robotsMeta('max-snippet:0'),
  };
  expect((await audited(routes, { compare: live.origin })).brief).toEqual([
    'lost-page /legacy',
    'lost-page /lost.pdf',
    'lost-content /swapped',
    'lost-markup /snippet',
  ]);
});

test('production is read by the same --content-selector', async () => {
  const withLead = (lead: string) => `<div class=lead>${lead}</div><div>${prose(3)} ${prose(4)} ${prose(5)}</div>`;
  const routes = (lead: string) => ({ '/': a('/same', '/cut'), '/same': withLead(prose(1)), '/cut': withLead(lead) });
  const live = await serve(routes(prose(2)));
  const { brief } = await audited(routes('Soon'), { compare: live.origin, contentSelector: '.lead' });
  expect(brief).toEqual(['lost-content /cut']);
});

test("production's copies count with --keep-duplicates, but its action links are never followed", async () => {
  const copy = { title: 'Tea', main: prose(1) };
  const live = await serve({
    '/': a('/a', '/a-copy', '/?add-to-cart=1'),
    '/a': copy,
    '/a-copy': copy,
    '/?add-to-cart=1': prose(2),
  });
  const options = { compare: live.origin, keepDuplicates: true, followActions: true };
  expect((await audited({ '/': a('/a'), '/a': copy }, options)).brief).toEqual(['lost-page /a-copy']);
});

test('when most pages are slow, that is one finding', async () => {
  const { findings } = await audited(hub(3, () => ({ delayMs: 2100 })));
  expect(findings.filter(({ rule }) => rule === 'slow-page')).toMatchObject([{ url: '/', foundOnCount: 3 }]);
});
