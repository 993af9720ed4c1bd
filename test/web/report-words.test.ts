import { expect, test } from 'vitest';
import { RULES } from '../../src/audit/rules/index.ts';
import { plainCaveat, withoutFlags } from '../../src/reports/audit/html-words.ts';
import { describeWith } from '../support/programs.ts';
import { a, canonical, robotsMeta, serve, sitemapOf, times } from '../support/server.ts';
import { pageRows, press, reportOfAudit, reportOpener, showTab, texts } from './report-browser.ts';
import { finding, reportOf, page as sample } from './report-samples.ts';

const FLAG = /--[a-z]/;

test("no rule's explanation names a flag", () => {
  expect(RULES.filter(({ title, means, matters, fix }) => FLAG.test(title + means + matters + fix))).toEqual([]);
});

test.each([
  ['a later page of a listing; --no-lean lists it', 'a later page of a listing'],
  ['a query that changes nothing (--strip-param drops it)', 'a query that changes nothing'],
  ['It has no links. Pass --seeds to add some.', 'It has no links.'],
  ['deeper than --max-depth', 'deeper than the limit on depth'],
  ['301 to https://shop.test/a--b', '301 to https://shop.test/a--b'],
])('%s is said without flags', (text, plain) => {
  expect(withoutFlags(text)).toBe(plain);
});

test('a caveat whose every sentence names a flag is kept', () => {
  expect(plainCaveat('2 lines of --seeds were skipped.')).toBe('2 lines of a setting were skipped.');
});

describeWith('chromium', 'the HTML report, to a client', () => {
  const open = reportOpener();

  test.each([
    ['/blog/', '/blog/'],
    ['/blog', '/blog'],
    ['/blog/', 'https://shop.example/blog/'],
  ])('finds all the findings of the section %s by %s', async (section, query) => {
    const pages = [section, '/blog/a', '/blog/2025/b', '/blogroll'];
    const findings = pages.map((path, i) => finding('broken-link', `/gone/${i}`, '404', [path]));
    const page = await open(
      reportOf(
        pages.map((path) => sample(path)),
        findings,
      ),
    );
    await page.getByRole('searchbox').fill(query);
    await texts(page.locator('.finding > div:first-child')).toEqual(['/gone/0', '/gone/1', '/gone/2']);
  });

  test('says whether a page is in the sitemap, and why not', async () => {
    const site = await serve({
      '/': a('/fresh', '/hidden', '/private', '/gone'),
      '/fresh': '',
      '/hidden': robotsMeta('noindex'),
      '/sitemap.xml': sitemapOf('/', '/gone'),
    });
    const answers = {
      '/': "Yes. The site's sitemap lists it.",
      '/gone': "Yes. The site's sitemap lists it, although it answers with a client error.",
      '/fresh': "No. It can be indexed, but the site's sitemap lacks it.",
      '/hidden': 'No, and a new sitemap would leave it out too, because it asks not to be indexed.',
      '/private': 'No. This audit did not check whether it belongs there.',
    };
    const page = await open(await reportOfAudit(site.origin, { exclude: '/private' }));
    await showTab(page, 'Pages');
    for (const [path, answer] of Object.entries(answers)) {
      await press(page, path);
      await texts(page.getByRole('region', { name: 'Is it in the sitemap?' }).locator('p')).toEqual([answer]);
      expect(await page.getByRole('dialog').innerText()).not.toMatch(FLAG);
      await press(page, 'Close');
    }
  });

  test('names no flag, says what a canonical is, and says when there is no sitemap', async () => {
    const site = await serve({ '/': a('/copy', '/b'), '/copy': canonical('/gone'), '/b': a('/c'), '/c': a('/d') });
    const page = await open(await reportOfAudit(site.origin, { maxDepth: 2, ignoreRule: 'trap' }));
    const text = await page.locator('body').innerText();
    expect(text).toContain('A canonical is a tag');
    expect(text).not.toMatch(FLAG);
    await showTab(page, 'Pages');
    await pageRows(page).first().click();
    expect(await page.getByRole('dialog').innerText()).toContain('No. The site has no sitemap.');
  });

  test('words a check that passed as good news', async () => {
    const site = await serve({ '/': '', '/sitemap.xml': sitemapOf('/') });
    const passed = (await open(await reportOfAudit(site.origin))).locator('.passed li');
    await texts(passed).toEqual(
      expect.arrayContaining(['No broken links broken-link', 'The site has a sitemap sitemap-missing']),
    );
    await texts(passed).not.toContainEqual(expect.stringMatching(/^No (?:no|a|many|most) /));
  });

  test('says in print, and only there, what the printout leaves out', async () => {
    const sources = times(5, (i) => `/p/${i}`);
    const findings = times(30, (i) => finding('broken-link', `/gone/${i}`, '404', i === 0 ? sources : []));
    const page = await open(reportOf([sample('/')], [...findings, finding('slow-page', '/', 'Slow.')]));
    await page.getByRole('searchbox').fill('gone');
    await texts(page.getByRole('status')).toEqual(['30 of 31 findings']);
    const notes = page.getByText('printout').filter({ visible: true });
    await texts(notes).toEqual([]);
    await page.emulateMedia({ media: 'print' });
    await texts(notes).toEqual([
      "This printout leaves out the tabs Pages and Site tree, which are in the report's file.",
      'A search or a filter leaves 1 finding out of this printout.',
      'This printout leaves out the other 2.',
      "This printout leaves out the other 10. The report's file has them all.",
    ]);
  });
});
