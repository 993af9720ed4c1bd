import { expect, test } from 'vitest';
import { crawled, failure, job } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { a, file, json, prose, serve, times } from '../support/server.ts';

const SHELL = '<title>App</title><div id=app>Loading</div><script src=/app.js></script>';
const APP = {
  '/': { body: `${SHELL}<div class=site-footer>${a('/privacy')}</div>` },
  '/app.js': file(`app.innerHTML = ${JSON.stringify(a('/a'))}`, 'text/javascript'),
  '/a': '',
  '/privacy': '',
};
const NO_BROWSER = { browser: '/no/such/browser' };

test('an app is refused where there is no browser, and --render never reads it as it is served', async () => {
  expect(await failure(crawled(APP, NO_BROWSER))).toMatchObject({
    code: 'browser-failed',
    message: expect.stringContaining('is an app'),
  });
  expect(await crawled(APP, { render: 'never' })).toMatchObject({
    paths: ['/', '/privacy'],
    codes: ['needs-javascript'],
  });
});

test('a start page that was a shell for a day asks for no browser later', async () => {
  const site = await serve(APP);
  const { crawl } = job(site.origin);
  await failure(crawl(NO_BROWSER));
  site.routes['/'] = a('/a');
  expect((await crawl(NO_BROWSER)).listed).toBe(2);
});

test.each([
  ['a menu', `<nav>${a('/a')}</nav>${SHELL}`],
  ['a menu in a wrapper', `<div class=has-sticky-footer>${a('/a')}${SHELL}</div>`],
  ['a script that redirects', `<script>location.replace('/a')</script><noscript>${a('/a')}</noscript>`],
  ['words', `${prose(1)}${SHELL}`],
  ['a redirect', `<meta http-equiv=refresh content="0; url=/a">${SHELL}`],
  ['no script', '<title>Soon</title>Coming soon'],
])('a start page with %s starts no browser', async (_, body) => {
  expect((await crawled({ '/': { body }, '/a': '' }, NO_BROWSER)).listed).toBeGreaterThan(0);
});

const listing = (control) => ({
  '/': `${prose(1)}<ul id=list></ul>${control}<script>let n = 0; more.onclick = async (event) => { event.preventDefault(); list.innerHTML = await (await fetch('/more/' + n++)).json() }</script>`,
  ...Object.fromEntries(times(4, (n) => [`/more/${n}`, json(n < 3 ? a(`/item/${n}`) : '')])),
  ...Object.fromEntries(times(3, (n) => [`/item/${n}`, ''])),
});

test.each([
  ['<button id=more><span>Load more</span></button>', ['load-more']],
  ['<div id=more>Load more</div>', ['load-more']],
  ['<input type=button id=more value="Load more">', ['load-more']],
  ['<a id=more href="#">Mehr laden …</a>', ['load-more']],
  ['<a id=more href=/item/0>Load more</a>', []],
  ['<button id=more>Read more</button>', []],
])('without rendering, %s gives the warnings %j', async (control, codes) => {
  expect((await crawled(listing(control + a('/item/1')))).codes).toEqual(codes);
});

describeWith('chromium', 'in a browser', () => {
  test('an app is rendered unasked', async () => {
    expect((await crawled(APP)).paths).toEqual(['/', '/a', '/privacy']);
  }, 60_000);

  test.each(['always', 'auto'])(
    '--render %s presses "load more" until it gives no new link',
    async (render) => {
      const { paths, codes } = await crawled(listing('<button id=more>Show more</button>'), { render });
      expect([paths, codes]).toEqual([['/', '/item/0', '/item/1', '/item/2'], []]);
    },
    60_000,
  );
});

describeWith('chromium', 'a script that fails', () => {
  test('costs a page only where the error stands in place of its content', async () => {
    const running = (code, main = '') => ({ title: 'App', main: `<div id=app>${main}</div><script>${code}</script>` });
    const pages = {
      '/empty': running('null.title', 'Loading'),
      '/rejected': running("Promise.reject(new Error('No such post'))"),
      '/screen': running(
        `console.error('boom'); app.innerHTML = '<h2>Unexpected Application Error!</h2><pre>${prose(1)}</pre>'`,
      ),
      '/widget': running('gtag()', prose(2)),
      '/form': running('gtag()', '<form><input></form>'),
      '/article': running('', `<h2>Unexpected Application Error!</h2>${prose(3)}`),
    };
    const { verdicts } = await crawled({ '/': a(Object.keys(pages)), ...pages }, { render: 'always' });
    expect(Object.keys(pages).filter((path) => verdicts[path] === 'unreachable')).toEqual([
      '/empty',
      '/rejected',
      '/screen',
    ]);
  }, 60_000);
});
