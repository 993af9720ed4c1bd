import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { a, hub, serve, sitemapOf } from '../support/server.ts';
import { choose, pageRows, press, reportOfAudit, reportOpener, showTab, texts } from './report-browser.ts';
import { finding, ORIGIN, reportOf, page as sample, smallReport } from './report-samples.ts';

describeWith('chromium', 'the view of the HTML report', () => {
  const open = reportOpener();

  test('lives in the address, so that it survives a reload and is left with Back', async () => {
    const page = await open(smallReport());
    await showTab(page, 'Pages');
    await choose(page, 'Verdict', 'http-error');
    await page.getByRole('searchbox').pressSequentially('teas');
    await press(page, '/teas/rooibos');
    await page.reload();
    await texts(page.locator('dialog[open] h2')).toEqual(['/teas/rooibos']);
    await page.goBack();
    await texts(page.locator('dialog[open]')).toEqual([]);
    await texts(pageRows(page)).toEqual(['/teas/rooibos']);
    await page.goBack();
    await texts(pageRows(page)).toHaveLength(3);
    expect(await page.getByRole('searchbox').inputValue()).toBe('');
  });

  test('downloads as CSV, with no formula', async () => {
    const page = await open(reportOf([sample('/a', { title: '=SUM(1), "x"' }), sample('/b')]));
    await showTab(page, 'Pages');
    await page.getByRole('searchbox').fill('sum');
    await texts(pageRows(page)).toEqual(['/a']);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download CSV')]);
    const [, ...rows] = readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n');
    expect(rows).toEqual([`${ORIGIN}/a,,,"'=SUM(1), ""x""",200,1,80,1,0,0`]);
  });

  test('finds a pasted address, and says when it was never met', async () => {
    const page = await open(smallReport());
    await page.getByRole('searchbox').fill(`${ORIGIN}/about#team`);
    await texts(page.locator('.finding > div:first-child')).toEqual(['/jobs']);
    await showTab(page, 'Pages');
    for (const pasted of [
      `${ORIGIN}/gifts#top`,
      'http://staging.example/gifts?utm_source=x',
      'http://www.shop.example/gifts',
    ]) {
      await page.getByRole('searchbox').fill(`${ORIGIN}/nowhere`);
      await texts(page.locator('.pasted:visible')).toEqual([`The crawl never met ${ORIGIN}/nowhere as a page.`]);
      await page.getByRole('searchbox').fill(pasted);
      await texts(pageRows(page)).toEqual(['/gifts']);
    }
  });

  test('does not count a page that carries a fault as without findings', async () => {
    const page = await open(reportOf([sample('/a'), sample('/b')], [finding('broken-link', '/gone', '404', ['/a'])]));
    await showTab(page, 'Pages');
    await choose(page, 'Findings', 'Without findings');
    await texts(pageRows(page)).toEqual(['/b']);
  });

  test("has the three worst on a phone's first screen", async () => {
    const page = await open(smallReport(), { viewport: { width: 360, height: 560 } });
    await texts(page.locator('.worst a')).toEqual(['Broken link', 'Server error', 'Redirect loop']);
    expect(await page.locator('.worst').evaluate((list) => list.getBoundingClientRect().bottom)).toBeLessThan(560);
    await page.getByRole('link', { name: 'Server error' }).click();
    await texts(page.locator('.rule')).toEqual(['server-error']);
  });

  test('is not green for a crawl that was cut short, and ticks no rule that could not fire', async () => {
    const site = await serve(hub(8));
    const page = await open(await reportOfAudit(site.origin, { maxPages: 3, ignoreRule: 'sitemap-missing' }));
    await texts(page.locator('h1')).toEqual(['Passed: no findings, in a crawl that was cut short']);
    expect(await page.locator('.seal.good').count()).toBe(0);
    await texts(page.locator('.caveats li')).toEqual([
      expect.stringContaining('cut short by the limit on pages'),
      expect.stringContaining('sitemap-missing'),
    ]);
    await texts(page.locator('.passed code')).not.toContain('lost-page');
    await texts(page.locator('.unchecked li')).toContain(
      'Pages that are lost lost-page: no earlier version of the site was crawled to compare with',
    );
  });

  test('agrees with the finding in the panel of a lost, an unlisted and an orphaned page', async () => {
    const live = await serve({ '/': a('/old'), '/old': '' });
    const site = await serve({ '/': a('/new'), '/new': '', '/alone': '', '/sitemap.xml': sitemapOf('/', '/alone') });
    const page = await open(await reportOfAudit(site.origin, { compare: live.origin }));
    const panelOf = async (rule: string) => {
      await page.getByRole('combobox', { name: 'Rule' }).selectOption(rule);
      await page.locator('.finding > div:first-child .link').click();
      const text = await page.getByRole('dialog').innerText();
      await press(page, 'Close');
      return text;
    };
    expect(await panelOf('lost-page')).toMatch(/Left out: http-error.*lost-page.*Production has this address/s);
    expect(await panelOf('not-in-sitemap')).toMatch(/Can be indexed.*not-in-sitemap/s);
    expect(await panelOf('orphan')).toMatch(/orphan.*sitemap names it.*No page links here/s);
  });
});
