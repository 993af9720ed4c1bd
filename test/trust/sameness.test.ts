import { expect, test } from 'vitest';
import { failure, job, pathOf } from '../support/jobs.ts';
import { a, hub, movedTo, prose, serve, times } from '../support/server.ts';

const lettersFor = (n) => [...String(n * 7919)].map((digit) => 'kqzxvwjhbf'[digit]).join('');

test('a first run is refused when it meets a wall whose id has only letters', async () => {
  let requests = 0;
  const wall = (id) => ({ title: `Blocked ${id}`, main: `Please call again later. Your reference is ${id}.` });
  const site = await serve(hub(90, (i) => () => (++requests > 30 ? wall(lettersFor(requests)) : prose(i))));
  expect((await failure(job(site.origin).crawl())).code).toBe('outage');
});

test('short pages that differ in one word of their own are no wall', async () => {
  const entry = (id) => ({ title: `Word ${id}`, main: `This is the entry for the word ${id}.` });
  const site = await serve(hub(90, (i) => entry(lettersFor(i + 1))));
  expect((await job(site.origin).crawl()).listed).toBe(91);
});

test('the page that a retired section redirects to is not in doubt itself', async () => {
  const old = times(12, (i) => `/n/${i}`);
  const site = await serve(hub(70, prose));
  const { crawl } = job(site.origin);
  await crawl();
  for (const path of old) site.routes[path] = movedTo('/n/20');
  Object.assign(site.routes, { '/n/20': `${prose(20)} Moved here ${a('/new')}`, '/new': prose(99) });
  const { paths, alerts } = await crawl();
  expect([paths.includes('/new'), alerts.flatMap(({ urls }) => urls.map(pathOf))]).toEqual([true, []]);
});
