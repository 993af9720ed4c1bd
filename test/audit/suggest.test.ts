import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { suggestionFile } from '../../src/audit/suggest/formats.ts';
import { auditOf } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import { a, closedPort, movedTo, serve, times } from '../support/server.ts';

const essay = (topic: string, words = 80) =>
  times(words, (i) => `${topic}${String.fromCharCode(97 + (i % 26), 97 + i / 26)}`).join(' ');

test('a lost page gets the page that has its words, or no target, and --redirects reads the file back', async () => {
  const live = await serve({
    '/': a('/1', '/2', '/3'),
    '/1': essay('green'),
    '/2': essay('black'),
    '/3': essay('white'),
  });
  const site = await serve({
    '/': a('/b', '/g', '/new'),
    '/g': essay('green', 70),
    '/b': essay('black'),
    '/new': essay('red'),
  });
  const folder = scratch();
  await auditOf(site.origin, { compare: live.origin, suggestRedirects: folder.path('map.csv') });
  expect(folder.read('map.csv')).toMatch(/^from,to,confidence\n\/1,\/g,[\d.]+\n\/2,\/b,[\d.]+\n\/3,,\n$/);
  site.routes['/1'] = movedTo('/g');
  expect((await auditOf(site.origin, { redirects: folder.path('map.csv') })).brief).toEqual(['redirect-wrong /2']);
});

describeWith('nginx', 'a .conf of suggestions', () => {
  test("redirects in nginx, and keeps a site's text as text", async () => {
    const pairs = [
      ['/plain', '/new'],
      ['/%C3%BCber%20uns', '/about'],
      ['/a;b', '/$host'],
      ['/q?id=1.2', '/p?x=1'],
      ['/%22%7D%3B', '/quoted'],
    ];
    const pathParams = new Set(['id', 'lang', 'page']);
    const withQueries = [
      { from: '/s', to: '/bare', pathParams },
      { from: '/s?id=1', to: '/one', pathParams },
      { from: '/s?id=1&lang=de', to: '/eins', pathParams },
      { from: '/self', to: '/self?v=2' },
      { from: '/t?tag=a', to: '/t?tag=a&tag=b' },
      { from: '/odd?a[]=x%20y|\\', to: '/even' },
    ];
    const [folder, port] = [scratch(), await closedPort()];
    const rules = [
      ...suggestionFile('map.conf', [...pairs.map(([from, to]) => ({ from, to })), ...withQueries]).lines,
    ].join('');
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
      .map((name) => `${name}_temp_path .;`)
      .join('');
    const server = `server { listen 127.0.0.1:${port}; absolute_redirect off;\n${rules}}`;
    folder.write(
      'nginx.conf',
      `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary} ${server} }`,
    );
    const nginx = spawn('nginx', ['-p', folder.dir, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'ignore' });
    onTestFinished(() => void nginx.kill());
    const targetOf = async (path: string) =>
      (await fetch(`http://127.0.0.1:${port}${path}`, { redirect: 'manual' })).headers.get('location');
    await vi.waitFor(() => targetOf('/'), 10_000);
    expect(await Promise.all([...pairs.map(([from]) => from), '/q?id=132'].map(targetOf))).toEqual([
      '/new',
      '/about',
      '/%24host',
      '/p?x=1',
      '/quoted',
      null,
    ]);
    const expected = {
      '/s?id=1&utm_source=x': '/one',
      '/s?utm_source=x&id=1': '/one',
      '/s?lang=de&fbclid=1&id=1': '/eins',
      '/s': '/bare',
      '/s?utm_source=x': '/bare?utm_source=x',
      '/a;b?utm_source=x': '/%24host?utm_source=x',
      '/s?id=12': null,
      '/s?id=1&page=2': null,
      '/q?xid=1.2': null,
      '/self': '/self?v=2',
      '/self?v=2': null,
      '/t?tag=a': '/t?tag=a&tag=b',
      '/t?tag=a&tag=b': null,
      '/odd?a[]=x+y|\\': '/even',
    };
    for (const [path, target] of Object.entries(expected)) expect(await targetOf(path), path).toBe(target);
  });
});

test('_redirects has no rule that matches its own target, and puts a query before its bare path', () => {
  const pairs = ['/a /a/', '/b /b?x=1', '/c/ /c/index.html', '/d.html /d', '/p /all', '/p?id=1 /one'];
  const { lines, problems } = suggestionFile(
    '_redirects',
    pairs.map((pair) => pair.split(' ')).map(([from = '', to]) => ({ from, to })),
  );
  expect([...lines].filter((line) => !line.startsWith('#'))).toEqual([
    '/p id=1 /one 301!\n',
    '/d.html /d 301\n',
    '/p /all 301\n',
  ]);
  expect(problems).toEqual([
    expect.stringMatching(/^Cloudflare Pages would drop 1 rule .*\/p\?id=1/),
    expect.stringMatching(/no rule for \/a, \/b.* \/c\/, since it would match its own target/),
  ]);
});

test("rules beyond Cloudflare's 2,000 are named, and so is one too long for nginx", () => {
  const many = (n: number) => Array.from({ length: n }, (_, i) => ({ from: `/${i}`, to: '/new' }));
  expect(suggestionFile('_redirects', many(2000)).problems).toEqual([]);
  expect(suggestionFile('_redirects', many(2003)).problems).toEqual([expect.stringContaining('the last 3 rules')]);
  expect(suggestionFile('a.conf', [{ from: `/?q=${'.'.repeat(2000)}`, to: '/new' }]).problems).toHaveLength(1);
});
