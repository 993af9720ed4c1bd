import { expect, test } from 'vitest';
import { isActionLink } from '../../src/crawl/action-links.ts';
import { crawled } from '../support/jobs.ts';
import { a } from '../support/server.ts';

test.each([
  '/posts/7/delete',
  '/posts/my-trip/delete/',
  '/posts/delete/7',
  '/delete-post/7',
  '/admin/userDelete.php?uid=7',
  '/admin.php?action=delete&id=7',
  '/index.php?option=com_content&task=article.trash&cid=7',
  '/cart?remove_item=3',
  '/unsubscribe/a8Fk29xQ',
  '/newsletter/unsubscribe?email=a%40shop.test',
  '/order/7/cancel',
])('%s acts only for a visitor who is signed in', (path) => {
  expect([isActionLink(path, true), isActionLink(path, false)]).toEqual([true, false]);
});

test.each([
  '/docs/delete',
  '/docs/files/delete',
  '/docs/delete?lang=de',
  '/help/cancel-subscription',
  '/blog/2024/how-to-remove-stains',
  '/search?q=delete',
  '/unsubscribe',
  '/cancellation-policy?id=2',
])('%s is a page', (path) => {
  expect(isActionLink(path, true)).toBe(false);
});

test('a link with another method is not followed, unless another link or a flag leads there', async () => {
  const routes = {
    '/': `<a href=/1 data-turbo-method=delete>x</a><a href=/2 hx-post=/2>x</a><a href=/3 data-method=GET>x</a><a href=/4 data-method=put>x</a>${a('/4')}`,
    '*': ({ url }) => (url.length === 2 ? '' : { status: 404 }),
  };
  const { verdicts } = await crawled(routes, { followNofollow: true });
  expect(verdicts).toEqual({ '/': 'listed', '/1': 'excluded', '/2': 'excluded', '/3': 'listed', '/4': 'listed' });
  expect((await crawled(routes, { followActions: true })).listed).toBe(5);
});
