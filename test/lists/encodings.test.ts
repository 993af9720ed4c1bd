// What each command does with bytes that are not UTF-8.
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { tagsIn } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { a, serve, urlsetOf } from '../support/server.ts';

const S = 'https://shop.test';
const SIZE = '/gr%C3%B6%C3%9Fe';
const latin = (text: string) => Buffer.from(text, 'latin1');
const stopsAt = (line: number) => new RegExp(`Line ${line} has bytes that are not valid.*UTF-8.*--encoding`, 's');

test.each([
  ['titles', latin(`Überschrift,URL,lastmod\nGröße,${S}/a,2026-03-09\n`)],
  ['a heading and a note', latin(`Übersicht\n${S}/a # Größe\n`)],
  ["the heading of an export's statuses", iconv.encode(`url,状态码\n${S}/a,200\n${S}/b,404\n`, 'gbk')],
])('bad bytes in %s do no harm', async (_, list) => {
  const folder = scratch();
  await folder.run(['build', folder.write('list', list)]);
  expect(tagsIn(folder.read('sitemap.xml'), 'loc')).toEqual([`${S}/a`]);
});

test.each([
  ['a URL', `${S}/\n${S}/会社概要\n`, 'shift_jis', 2],
  ['a URL, after a space', `url,title\n${S}/,a\n${S}/alles über,b\n`, 'windows-1252', 3],
  ['a URL of a sitemap', `<urlset>\n<url><loc>${S}/чай</loc></url></urlset>`, 'windows-1251', 2],
  ['the heading of dates', `Report\nURL,Veröffentlicht\n${S}/,2026-03-09\n`, 'windows-1252', 2],
  ['dates and their heading', `网址,修改日期\n${S}/,2026年3月9日\n`, 'gbk', 1],
  ['the key of a date', `{"url":"${S}/","geändert":"2026-03-09"}`, 'windows-1252', 1],
])('bad bytes in %s stop build until the encoding is named', async (_, text, encoding, line) => {
  const folder = scratch();
  const args = ['build', folder.write('list', iconv.encode(text, encoding))];
  expect(await folder.run(args)).toMatchObject({ code: 1, stderr: expect.stringMatching(stopsAt(line)) });
  expect(folder.exists('sitemap.xml')).toBe(false);
  expect((await folder.run([...args, '--encoding', encoding])).code).toBe(0);
});

test.each([
  ['crawl', '--seeds', ''],
  ['crawl', '--previous', ''],
  ['diff', '--previous', ''],
  ['audit', '--list', ''],
  ['audit', '--compare', ''],
  ['audit', '--redirects', ' / 301 # für alle'],
])('%s %s stops at a URL with bad bytes, and takes --encoding', async (command, flag, rest) => {
  const site = await serve({ '/': a(SIZE), [SIZE]: 'Sizes', '/old': { status: 404 } });
  const folder = scratch();
  if (command === 'diff') await folder.run([site.origin]);
  const list = folder.write('list', latin(`${site.origin}/old${rest}\n${site.origin}/größe${rest}\n`));
  const args = [command, ...(command === 'diff' ? [] : [site.origin]), flag, list];
  expect(await folder.run(args)).toMatchObject({ code: 1, stderr: expect.stringMatching(stopsAt(2)) });
  const { code, stderr } = await folder.run([...args, '--encoding', 'windows-1252']);
  expect([0, 3], stderr).toContain(code);
});

test('a part of an index of seeds stops the crawl too', async () => {
  const site = await serve({ '/': '' });
  const folder = scratch();
  folder.write('part.txt', latin(`${site.origin}/größe\n`));
  folder.write('index.xml', `<sitemapindex><sitemap><loc>${S}/part.txt</loc></sitemap></sitemapindex>`);
  const ended = await folder.run([site.origin, '--seeds', 'index.xml']);
  expect(ended).toMatchObject({ code: 1, stderr: expect.stringMatching(stopsAt(1)) });
});

test("bad bytes in the site's own sitemap cost only that URL", async () => {
  const folder = scratch();
  folder.write('dist/index.html', '<title>Home</title><p>Home');
  folder.write('dist/unlinked.html', '<title>Unlinked</title><p>Unlinked');
  folder.write(
    'dist/sitemap.xml',
    latin(urlsetOf(`<url><loc>${S}/größe</loc></url><url><loc>${S}/unlinked.html</loc></url>`)),
  );
  const { code } = await folder.run(['./dist', '--public-url', S, '--out', 'out', '--pages', 'pages.jsonl']);
  expect([code, tagsIn(folder.read('out/sitemap.xml'), 'loc')]).toEqual([0, [`${S}/`, `${S}/unlinked.html`]]);
  expect(folder.read('pages.jsonl')).not.toContain('%EF%BF%BD');
});

test('validate takes no two unread URLs for the same, and reads them with --encoding', async () => {
  const folder = scratch();
  folder.write('sitemap.txt', iconv.encode(`${S}/产品\n${S}/中心\n${S}/中心\n`, 'gbk'));
  const duplicates = async (...more: string[]) => {
    const { stdout } = await folder.run(['validate', 'sitemap.txt', '--engine', 'baidu', '--json', ...more]);
    return JSON.parse(stdout).findings.filter(({ rule }: { rule: string }) => rule.includes('duplicate')).length;
  };
  expect([await duplicates(), await duplicates('--encoding', 'gbk')]).toEqual([0, 1]);
});

test.each([
  ['sitemapsmith.config.json', '{\n"exclude": ["/größe"]}'],
  ['sitemapsmith.config.mjs', '// für alle\nexport default { exclude: ["/größe"] }'],
])('bad bytes in a value of %s stop the command', async (name, text) => {
  const folder = scratch();
  folder.write(name, latin(text));
  const { code, stderr } = await folder.run(['build', '-'], { input: `${S}/` });
  expect([code, stderr]).toEqual([2, expect.stringContaining(`Line 2 of ${name} has bytes that are not valid UTF-8`)]);
});
