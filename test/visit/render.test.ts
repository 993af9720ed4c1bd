import { execFileSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { crawled, failure, job } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import { a, certificateIn, file, hub, json, movedTo, serve } from '../support/server.ts';

const script = (code: string) => `<script>${code}</script>`;
const addLink = (href: string) => `document.body.append(Object.assign(document.createElement('a'), { href: ${href} }))`;
const js = (code: string) => file(code, 'text/javascript');

/** The processes that descend from one, by the system's own account. */
function descendantsOf(pid: number) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const found = new Set([String(pid)]);
  for (const parent of found) for (const [child = '', ppid] of rows) if (ppid === parent) found.add(child);
  return {
    pids: [...found].slice(1).map(Number),
    alive: rows.filter(([, , state]) => !state?.startsWith('Z')).map(([id]) => Number(id)),
    rows,
  };
}

test('a browser that is not there is a usage error', async () => {
  expect(await failure(crawled({ '/': '' }, { render: 'always', browser: '/no/such/browser' }))).toMatchObject({
    code: 'usage',
    message: expect.stringContaining('"browser"'),
  });
});

describeWith('chromium', 'rendering', () => {
  test('waits for timers and requests, reads shadow roots, and takes navigation for a redirect', async () => {
    const { verdicts, site } = await crawled(
      {
        '/': a('/timer', '/api-page', '/shadow', '/leaves', '/routes', '/notes', '/dialog'),
        '/timer': script(
          `setTimeout(() => ${addLink("'/1'")}, 900); setInterval(() => (document.title = document.title), 30)`,
        ),
        '/api-page': script(
          `fetch('/api', { method: 'POST', body: 'q' }).then((r) => r.json()).then((href) => ${addLink('href')})`,
        ),
        '/api': movedTo('/api2', 307),
        '/api2': ({ body }) => ({ ...json(body === 'q' ? '/2' : '/wrong'), delayMs: 600 }),
        '/shadow': `<div id=host></div>${script(`host.attachShadow({ mode: 'open' }).innerHTML = '<a href="/3">x</a>'`)}`,
        '/leaves': script("location.href = '/4'"),
        '/routes': script("history.replaceState(null, '', '/5')"),
        '/notes': script("history.replaceState(null, '', '?tab=1')"),
        '/dialog': `<img src=/picture.png>${script(`alert(1); window.open('/popup'); ${addLink("'/6'")}`)}`,
        '*': ({ url }) => (/^\/\d$/.test(url) ? '' : { status: 404 }),
      },
      { render: 'always' },
    );
    const listed = ['/', '/1', '/2', '/3', '/4', '/5', '/6', '/api-page', '/dialog', '/notes', '/shadow', '/timer'].map(
      (path) => [path, 'listed'],
    );
    expect(verdicts).toEqual({ ...Object.fromEntries(listed), '/leaves': 'redirect', '/routes': 'redirect' });
    expect(['/picture.png', '/popup', '/timer', '/4'].map(site.hits)).toEqual([0, 0, 1, 1]);
  });

  test('keeps credentials, TLS settings and robots.txt, but not the root, for what a page loads', async () => {
    const folder = scratch();
    const tls = certificateIn(folder.dir);
    const cdn = await serve({ '/lib.js': js(addLink("'a'")) }, tls);
    const scripts = [`${cdn.origin}/lib.js`, '/assets/app.js', '/barred/x.js', '/matomo.js']
      .map((src) => `<script src="${src}"></script>`)
      .join('');
    const site = await serve(
      {
        '/robots.txt': file('User-agent: *\nDisallow: /barred'),
        '/in/': scripts,
        '/assets/app.js': js(addLink("'b'")),
        '/in/a': scripts,
        '/in/b': '',
      },
      tls,
    );
    const { paths } = await job(`${site.origin}/in/`, folder).crawl({
      render: 'always',
      auth: 'ci:pass',
      ca: folder.path('cert.pem'),
    });
    expect([paths, ['/assets/app.js', '/barred/x.js', '/matomo.js'].map(site.hits)]).toEqual([
      ['/in/', '/in/a', '/in/b'],
      [1, 0, 0],
    ]);
    expect([
      site.seen.every(({ headers }) => headers.authorization),
      cdn.seen.map(({ headers }) => headers.authorization),
    ]).toEqual([true, [undefined]]);
  });

  test('--wait-for waits past the point of settling', async () => {
    const late = script(`let n = 0; setInterval(() => ++n === 15 && (${addLink("'/late'")}), 100)`);
    expect(
      (
        await crawled(
          { '/': late, '/late': a('/late'), '*': { status: 404 } },
          { render: 'always', waitFor: 'a[href="/late"], h1:empty', exclude: '/sitemapsmith' },
        )
      ).paths,
    ).toEqual(['/', '/late']);
  });

  test('a page whose own API is overloaded is not taken for one without links', async () => {
    const { verdicts } = await crawled(
      { '/': a('/app'), '/app': script("fetch('/api')"), '/api': { status: 429 } },
      { render: 'always' },
    );
    expect(verdicts['/app']).toBe('unreachable');
  });

  test('a page whose data fails is unreachable if that leaves it without words or links, and a broken beacon costs nothing', async () => {
    const filled = script(`fetch('/api').then((r) => r.json()).then((href) => ${addLink('href')})`);
    const site = await serve({
      '/': a('/list', '/shell', '/cart'),
      '/list': filled,
      '/shell': { body: script("fetch('/cut', { method: 'POST' })") },
      '/cart': script("fetch('/beacon', { method: 'POST' })"),
      '/beacon': { status: 503 },
      '/cut': (_, response) => void response.destroy(),
      '/api': json('/item'),
      '/item': '',
    });
    const { crawl } = job(site.origin);
    const verdicts = {
      '/': 'listed',
      '/cart': 'listed',
      '/item': 'listed',
      '/list': 'listed',
      '/shell': 'unreachable',
    };
    expect((await crawl({ render: 'always' })).verdicts).toEqual(verdicts);
    site.routes['/api'] = { status: 500 };
    expect(await crawl({ render: 'always' })).toMatchObject({ verdicts, codes: expect.arrayContaining(['grace']) });
  });

  test('a served noindex stands, modules follow redirects, and no page sees what another stored', async () => {
    const store = `const seen = localStorage.x ?? sessionStorage.x ?? (name || document.cookie);
      if (seen) ${addLink("'/leak'")};
      const write = () => { localStorage.x = sessionStorage.x = name = 'x'; document.cookie = 'x=1; path=/' };
      write(); setInterval(write, 5); addEventListener('pagehide', write);`;
    const database = `const opening = indexedDB.open('x'); opening.onsuccess = () => opening.isNew || ${addLink("'/leak'")}; opening.onupgradeneeded = () => (opening.isNew = true)`;
    const { verdicts } = await crawled(
      {
        ...hub(5, (i) => script(i === 2 || i === 3 ? database : store)),
        '/n/5': { head: '<meta name=robots content=noindex>', main: script("document.querySelector('meta').remove()") },
        '/n/4': `${script(store)}<script type=module src=/latest.js></script>`,
        '/latest.js': movedTo('/v2/app.js', 302),
        '/v2/app.js': js("import './part.js'"),
        '/v2/part.js': js(addLink("'/n/5'")),
      },
      { render: 'always', concurrency: 1 },
    );
    expect(Object.entries(verdicts).filter(([, verdict]) => verdict !== 'listed')).toEqual([['/n/5', 'noindex']]);
  });

  test('a page that hangs costs only itself', async () => {
    const { verdicts } = await crawled(
      { '/': a('/hangs', '/fine'), '/hangs': script('for (;;);'), '/fine': '' },
      { render: 'always', timeout: '15s' },
    );
    expect(verdicts).toEqual({ '/': 'listed', '/fine': 'listed', '/hangs': 'unreachable' });
  });

  test('a browser that dies is started again, and none outlives a killed run', async () => {
    let browsers: number[] = [];
    const site = await serve({
      '/': script("fetch('/crash')") + a('/next'),
      '/crash': () => {
        const [browser] = descendantsOf(run.child.pid ?? 0).pids;
        if (site.hits('/crash') === 1 && browser) process.kill(browser, 'SIGKILL');
        return '';
      },
      '/next': () => {
        browsers = descendantsOf(run.child.pid ?? 0).pids;
        return void run.child.kill('SIGKILL');
      },
    });
    const folder = scratch();
    const run = folder.start([site.origin, '--render', 'always', '--retries', 0], { env: { TMPDIR: folder.dir } });
    await run.ended;
    expect([site.hits('/crash'), browsers.length > 0]).toEqual([2, true]);
    await vi.waitFor(() => expect(descendantsOf(0).alive.filter((pid) => browsers.includes(pid))).toEqual([]), 20_000);
  });

  test('auto spares pages whose scripts change nothing, and notices the one with a script of its own', async () => {
    const beacon = script("fetch('/beacon')");
    const { listed, site } = await crawled(
      { ...hub(100, (i) => (i === 77 ? beacon + script(addLink("'/hidden'")) : beacon)), '/hidden': '' },
      { render: 'auto' },
    );
    expect([listed, site.hits('/beacon')]).toEqual([102, 6]);
  });
});
