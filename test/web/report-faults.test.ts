import { expect, test } from 'vitest';
import { auditOf } from '../support/jobs.ts';
import { describeWith } from '../support/programs.ts';
import { scratch } from '../support/scratch.ts';
import { a, movedTo, serve, times } from '../support/server.ts';
import { choose, downloaded, pageRows, press, reportOfAudit, reportOpener, showTab, texts } from './report-browser.ts';
import { finding, ORIGIN, reportOf, page as sample, smallReport } from './report-samples.ts';

const GONE = { reason: 'http-error', status: 404 } as const;
const paths = (n: number, folder = 'p') => times(n, (i) => `/${folder}/${String(i).padStart(4, '0')}`);

describeWith('chromium', 'the faults in the HTML report', () => {
  const open = reportOpener();

  test('are found on every page that carries them, also past the first 1,000', async () => {
    const all = paths(1010);
    const site = await serve({ '/': a(all), ...Object.fromEntries(all.map((path) => [path, a('/gone')])) });
    const json = scratch();
    await auditOf(site.origin, { report: [json.path('r.html'), json.path('r.json')] });
    expect(JSON.parse(json.read('r.json')).findings[0].foundOn).toHaveLength(1000);
    const page = await open(json.read('r.html'));
    await choose(page, 'Rule', 'Broken links (broken-link)');
    expect((await downloaded(page)).map((row) => row.page)).toEqual(all.map((path) => site.origin + path));
    for (const [i, query] of [`${site.origin}/p/1005`, '/p/1006', 'p/1007'].entries()) {
      await page.getByRole('searchbox').fill(query);
      await texts(page.locator('.sought .link')).toEqual([`/p/${1005 + i}`]);
    }
    expect(await downloaded(page)).toMatchObject([{ page: `${site.origin}/p/1007`, url: `${site.origin}/gone` }]);
    await page.locator('.sought .link').click();
    await texts(page.locator('dialog .written')).toEqual(['In this page: /gone']);
  });

  test('name the address that stands in the page, where a redirect lies between', async () => {
    const site = await serve({
      '/': a('/one', '/two'),
      '/one': a('/older'),
      '/two': a('/gone', '/old'),
      '/older': movedTo('/old'),
      '/old': movedTo('/gone'),
    });
    const page = await open(await reportOfAudit(site.origin));
    await choose(page, 'Rule', 'Broken links (broken-link)');
    const rows = (await downloaded(page)).map((row) => `${row.page} ${row.addressInPage}`.replaceAll(site.origin, ''));
    expect(rows).toEqual(['/one /older', '/two /gone /old']);
    await page.getByText('Found on 2 pages').click();
    await texts(page.locator('.sources li')).toEqual(['/one as /older', '/two as /gone and /old']);
    await press(page, '/one');
    await texts(page.locator('dialog .written').first()).toEqual(['In this page: /older, which redirects to /gone']);
  });

  test('give the verdict its examples by traffic, or else by pages, with paths that a phone shows', async () => {
    const long = '/manual/of/the/kettle/chapter-twelve/descaling-in-hard-water.html';
    const report = reportOf(
      [sample('/')],
      [
        finding('broken-link', '/a', '404', ['/']),
        finding('broken-link', long, '404', paths(3)),
        finding('server-error', '/b', '500', paths(3)),
        { ...finding('server-error', '/c', '500', ['/']), traffic: 1200 },
      ],
    );
    const page = await open(report, { viewport: { width: 360, height: 640 } });
    await texts(page.locator('.worst .path, .reach')).toEqual([long, 'on 3 pages', '/c', 'traffic 1,200, on 1 page']);
    const path = page.locator('.worst .path').first();
    expect(await path.evaluate((e) => e.scrollWidth <= e.clientWidth && e.getBoundingClientRect().right < 360)).toBe(
      true,
    );
    await page.getByRole('link', { name: 'Server error' }).click();
    await texts(page.locator('.finding > div:first-child, .traffic')).toEqual(['/c', 'Traffic: 1,200', '/b']);
    expect((await downloaded(page)).map(({ traffic }) => traffic).slice(0, 3)).toEqual(['1200', '1200', '']);
  });

  test('count once in the tree, which keeps live pages apart from dead URLs', async () => {
    const [live, dead] = [paths(3, 'live'), paths(5, 'dead')];
    const pages = [...live.map((path) => sample(path)), ...dead.map((path) => sample(path, GONE))];
    const findings = dead.map((path) => finding('broken-link', path, '404', live));
    const page = await open(reportOf([...pages, sample('/old', { reason: 'redirect', status: 301 })], findings));
    await showTab(page, 'Site tree');
    await choose(page, 'Order', 'Most live pages first');
    await texts(page.locator('.branch .size')).toEqual(['3 live, 5 dead, 1 other', '3 live', '0 live, 5 dead']);
    await texts(page.locator('.figures dd')).toEqual(['9', '3', '5', '0']);
    await texts(page.locator('.branch .pill')).toEqual(['5 errors', '5 errors']);
    await texts(page.getByRole('status')).toEqual(['9 URLs: 3 live, 5 dead, 1 other']);
  });

  test.each(['/about/', `${ORIGIN}/about/index.html`, 'about/index.html'])(
    'offer the near match for %s',
    async (query) => {
      const page = await open(smallReport());
      await page.getByRole('searchbox').fill(query);
      await texts(page.locator('.pasted')).toEqual([expect.stringMatching(/never met.*Did you mean \/about\?$/)]);
      await press(page, '/about');
      await texts(page.locator('.finding > div:first-child')).toEqual(['/jobs']);
    },
  );

  test('are said to be hidden where a baseline hides them', async () => {
    const site = await serve({ '/': a('/one'), '/one': a('/gone') });
    const baseline = scratch().path('known.json');
    await auditOf(site.origin, { report: baseline });
    const page = await open(await reportOfAudit(site.origin, { baseline }));
    await showTab(page, 'Pages');
    await page.getByRole('searchbox').fill('/one');
    await texts(page.locator('.pasted')).toEqual([expect.stringContaining('The baseline hides 1 fault of this page.')]);
    await texts(page.locator('tbody .pill')).toEqual(['1 hidden by baseline']);
    await pageRows(page).click();
    expect(await page.getByRole('dialog').innerText()).toMatch(/Hidden by the baseline.*Broken links.*\/gone/s);
    expect(await page.getByRole('dialog').innerText()).not.toContain('None.');
  });

  test('are sent as a view that opens at its list, on its page of rows', async () => {
    const all = paths(120);
    const findings = ['broken-link', 'slow-page'].flatMap((rule) => all.map((path) => finding(rule, path, '')));
    const page = await open(
      reportOf(
        all.map((path) => sample(path)),
        findings,
      ),
      { viewport: { width: 360, height: 640 } },
    );
    const receive = async () => {
      const sent = page.url();
      await page.goto('about:blank');
      await page.goto(sent);
    };
    const topOf = (selector: string) => page.locator(selector).evaluate((e) => Math.abs(e.getBoundingClientRect().top));
    const slow = page.locator('[data-rule=slow-page]');
    await slow.locator('summary').click();
    await press(slow, 'Next');
    await receive();
    await texts(slow.locator('.pager span')).toEqual(['21–40 of 120']);
    expect(await topOf('[data-rule=slow-page]')).toBeLessThan(2);

    await showTab(page, 'Pages');
    await press(page, 'Next');
    await receive();
    await texts(pageRows(page).first()).toEqual(['/p/0050']);
    expect(await topOf('.explorer')).toBeLessThan(2);
    await page.getByRole('searchbox').fill('p');
    await texts(pageRows(page).first()).toEqual(['/p/0000']);
  });

  test('print under plain headings, all open, on white and without controls', async () => {
    const page = await open(smallReport(), { colorScheme: 'dark' });
    await texts(page.locator('.heading').first()).toEqual(['Broken link broken-link']);
    await page.pdf();
    await texts(page.locator('.finding')).toHaveLength(25);
    await texts(page.locator('.groups > details[open]')).toHaveLength(1);
    await page.emulateMedia({ media: 'print' });
    expect(await page.locator('select:visible, input:visible, .download:visible, #theme:visible').count()).toBe(0);
    expect(await page.evaluate(() => getComputedStyle(document.body).color)).toBe('rgb(23, 28, 40)');
    await texts(page.locator('.print-only:visible .link')).toEqual(['/teas/assam', '/teas/ceylon', '/teas/chai']);
  });
});
