import { expect, test } from 'vitest';
import { crawled, job } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { a, file, json, serve } from '../support/server.ts';

const SHOW = "const show = (href) => document.body.append(Object.assign(document.createElement('a'), { href }));";
const script = (code: string) => `<script type=module>${SHOW} ${code}</script>`;
const js = (code: string) => file(code, 'text/javascript');
const worker = (args: string) => script(`new Worker(${args}).onmessage = ({ data }) => show(data)`);
const shared = (args: string) => script(`new SharedWorker(${args}).port.onmessage = ({ data }) => show(data)`);
const LOAD = "const load = (name) => fetch('/data/' + name).then((reply) => reply.json());";
const onConnect = (name: string) => `onconnect = async ({ ports }) => ports[0].postMessage(await load('${name}'))`;

describeWith('chromium', 'what a rendered page loads', () => {
  test('preloads, JSON modules and every kind of worker go through the client, with its credentials', async () => {
    const pages = {
      preload: `<link rel=preload as=fetch href=/data/preload crossorigin>${script(`${LOAD} load('preload').then(show)`)}`,
      modulepreload: `<link rel=modulepreload href=/lib.mjs>${script("import { load } from '/lib.mjs'; load('modulepreload').then(show)")}`,
      json: script("import href from '/data/json' with { type: 'json' }; show(href)"),
      classic: worker("'/classic.js'"),
      module: worker("'/module.js', { type: 'module' }"),
      nested: worker("'/nested.js'"),
      slow: worker("'/slow.js'"),
      shared: shared("'/shared.js'"),
      sharedmodule: shared("'/shared.mjs', { type: 'module' }"),
    };
    const names = Object.keys(pages);
    const { paths, site } = await crawled(
      {
        '/': `<link rel=icon href=/icon.png>${a(names.map((name) => `/${name}`))}`,
        ...Object.fromEntries(
          Object.entries(pages).flatMap(([name, page]) => [
            [`/${name}`, page],
            [`/data/${name}`, json(`/found/${name}`)],
            [`/found/${name}`, ''],
          ]),
        ),
        '/lib.js': js(LOAD),
        '/lib.mjs': js(`export ${LOAD}`),
        '/classic.js': js("importScripts('/lib.js'); load('classic').then(postMessage)"),
        '/module.js': js("import { load } from '/lib.mjs'; load('module').then(postMessage)"),
        '/nested.js': js("new Worker('/inner.js').onmessage = ({ data }) => postMessage(data)"),
        '/inner.js': js("importScripts('/lib.js'); load('nested').then(postMessage)"),
        '/slow.js': js("setTimeout(() => postMessage('/found/slow'), 1000)"),
        '/shared.js': js(`importScripts('/lib.js'); ${onConnect('shared')}`),
        '/shared.mjs': js(`import { load } from '/lib.mjs'; ${onConnect('sharedmodule')}`),
      },
      { render: 'always', auth: 'ci:pass' },
    );
    expect(paths.filter((path) => path.startsWith('/found/'))).toEqual(names.map((name) => `/found/${name}`).sort());
    expect(['/icon.png', '/data/preload', '/lib.js', '/lib.mjs'].map(site.hits)).toEqual([0, 1, 1, 1]);
    expect(site.seen.filter(({ headers }) => !headers.authorization)).toEqual([]);
  });

  test('a worker is waited for as long as it goes on loading', async () => {
    const pause = 'await new Promise((resume) => setTimeout(resume, 1200))';
    const { paths } = await crawled(
      {
        '/': worker("'/steps.js', { type: 'module' }"),
        '/steps.js': js(`for (const step of [1, 2, 3, 4]) { ${pause}; await fetch('/step') } postMessage('/found')`),
        '/step': json(''),
        '/found': '',
      },
      { render: 'always' },
    );
    expect(paths).toContain('/found');
  });

  test('workers and preloads obey robots.txt, and take no credentials to another host', async () => {
    const other = await serve({ '/api': { ...json(''), headers: { 'access-control-allow-origin': '*' } } });
    const asks = `Promise.allSettled([fetch('/barred/data'), fetch('${other.origin}/api')])`;
    const { site } = await crawled(
      {
        '/robots.txt': file('User-agent: *\nDisallow: /barred'),
        '/': `<link rel=preload as=fetch href=/barred/preload>${worker("'/barred/w.js'")}${worker("'/w.js'")}${shared("'/s.js'")}`,
        '/w.js': js(`${asks}.then(() => postMessage('/'))`),
        '/s.js': js(`onconnect = ({ ports }) => ${asks}.then(() => ports[0].postMessage('/'))`),
      },
      { render: 'always', auth: 'ci:pass' },
    );
    expect(site.seen.filter(({ url }) => url.startsWith('/barred'))).toEqual([]);
    expect(other.seen.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  });

  test.each(['always', 'auto'] as const)('under %s, an app that needs a WebSocket is told so', async (render) => {
    const app = script("new WebSocket('ws://' + location.host + '/live').onmessage = ({ data }) => show(data)");
    const site = await serve({ '*': { title: 'App', main: app } });
    const { crawl } = job(site.origin);
    const messages = async () => (await crawl({ render })).warnings.map(({ message }) => message).join();
    expect([await messages(), site.hits('/live')]).toEqual([expect.stringContaining('WebSocket'), 0]);
    Object.assign(site.routes, { '/': app + a('/next'), '/next': '' });
    expect(await messages()).not.toContain('WebSocket');
  });
});
