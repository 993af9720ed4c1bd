import { expect, test } from 'vitest';
import { suggestionFile } from '../../src/audit/suggest/formats.ts';
import { readRedirectMap } from '../../src/redirects/map.ts';

/** Gives each rule as "from to", and each warning as its cause and lines. */
async function read(text: string): Promise<string[]> {
  const skipped: string[] = [];
  async function* batches() {
    for (const [i, line] of text.split('\n').entries()) yield { first: i + 1, lines: [line] };
  }
  const rows = await readRedirectMap(batches(), 'map', (_, message) =>
    skipped.push(message.replace(/.* with (.*), which cannot be checked(.*)\./, '$1$2')),
  );
  return [...Array.from(rows, ({ from, to }) => `${from} ${to}`), ...skipped];
}

test.each([
  'Options -Indexes\nRedirect /a /b',
  'REDIRECT Permanent "/a" \'/b\' # Moved',
  'RedirectPermanent /a /b',
  'redirecttemp \\\n  /a \\\n  /b',
  'RedirectMatch 301 ^/a/?$ /b',
  '<IfModule mod_rewrite.c>\nRewriteEngine On\nRewriteRule ^a$ b [NC,R=301,L]\n</IfModule>',
  'RewriteRule "^/?a$" https://%{HTTP_HOST}/b? [L]',
  '/a /b;',
  '"/a"\t"/b"; # Moved',
  '~*^/a$ /b;',
  'map $uri $new {\n default "";\n /a /b;\n}\nserver { if ($new) { return 301 $new; } }',
  'map $uri $cache { /c 1h; }\nmap $http_upgrade $up { default upgrade; }\nrewrite ^/a$ /b? permanent;',
  'server\n{\n add_header X "one;\n two }";\n location = /a\n {\n  return 301\n $scheme://$host/b$is_args$args;\n }\n}',
  'location /a { rewrite ^(.*)$ /b redirect; } location /c { return 200 "ok"; }',
  'location ~ ^/a/?$ { return 308 b; }',
  'if ($request_uri = "/a") { return 302 /b; }',
  'Redirect from\tRedirect to\n/a\t/b',
  'type\told\tnew\tcode\nredirect\t/a\t/b\t301',
  'location target\n/a /b',
  '/a; /b;',
])('%j is the one rule from /a to /b', async (text) => expect(await read(text)).toEqual(['/a /b']));

test.each([
  ['RewriteRule ^a\\.html$ b [R]\nRewriteBase /shop', ['/shop/a.html /shop/b']],
  ['RewriteRule ^$ /en/ [R]\nRewriteRule ^my\\ file$ /a\\%20b [R,NE]', ['/ /en/', '/my file /a%20b']],
  ['RewriteCond %{HTTPS} off\nRewriteRule ^a$ /b [R]\nRewriteRule ^c$ /d [R]', ['/c /d', 'a condition: line 2']],
  ['RewriteRule ^x - [C]\nRewriteRule ^a$ /b [R]', ['no new address: line 1', 'a condition: line 2']],
  ['<If "true">\n<IfModule a>\n</IfModule>\nRedirect /a /b\n</If>\nRedirect /c /d', ['/c /d', 'a condition: line 4']],
  ['RewriteEngine off\nRewriteRule ^a$ /b [R]', ['a disabled rule: line 2']],
  ['RewriteRule ^a$ /index.php [L]', ['an internal rewrite: line 1']],
  ['Redirect gone /a', ['no new address: line 1']],
  ['Redirect / https://new.test/', ['a wildcard or pattern: line 1']],
  ['RedirectMatch ^/a\\d$ /b', ['a wildcard or pattern: line 1']],
  ['RedirectMatch /a$ /b', ['a wildcard or pattern: line 1']],
  ['RewriteRule ^a$ /b/%{TIME} [R]', ['a wildcard or pattern: line 1']],
  ['rewrite ^/a$ /b last;', ['an internal rewrite: line 1']],
  ['server {\nreturn 301 https://new.test/; }', ['a wildcard or pattern: line 2']],
  ['location / { return 301 /b; }', ['a wildcard or pattern: line 1']],
  ['location = /a { return 301 /b$uri; }', ['a wildcard or pattern: line 1']],
  ['location = /a {\nif ($arg_id = 1) {\nreturn 301 /b; }\nreturn 301 /c; }', ['/a /c', 'a condition: line 3']],
  ['map $arg_id $new { 1 /b; }', ['a condition: line 1']],
  ['map $uri $new { include old.map; }', ['an include of another file: line 1']],
])('%j gives %j', async (text, rules) => expect(await read(text)).toEqual(rules));

test.each([
  ['Redirect /a /b\nRedirect /my file /c', 'line 2: Redirect has too many words'],
  ['Redirect /a /b\n/c /d', 'line 2: "/c" is no directive'],
  ['RewriteEngine On', 'Apache without redirects'],
  ['/a /b;\n/c /d\n/e /f;', 'line 2: a semicolon is missing'],
  ['server {\nroot /srv\nrewrite ^/a$ /b permanent; }', 'line 2: a semicolon is missing'],
  ['/a /b;\n"/c /d;\n/e /f;', 'line 2: a quote opens'],
  ['location = /a {\nreturn 301 /b;', 'line 1: a block opens'],
  ['server {'.repeat(101), 'over 100 blocks'],
])('%j is refused', (text, message) => expect(read(text)).rejects.toThrow(message));

test('the .conf of --suggest-redirects is read back', async () => {
  const moves = [
    { from: '/p?id=1&q=a%20b', to: '/one' },
    { from: '/p?id=2', to: '/p?id=2&tab=new' },
    { from: '/a.html', to: '/b' },
    { from: '/c(1)%3F', to: '/d?e=f' },
  ];
  const { lines } = suggestionFile('moves.conf', moves);
  expect(await read([...lines].join(''))).toEqual(moves.map(({ from, to }) => `${from} ${to}`));
});
