import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasPlace, placesPacker, placesUnpacker } from '../../src/reports/audit/html-places.ts';
import { describeWith } from '../support/programs.ts';
import { htmlOf, pageRows, press, reportOpener, showTab, texts } from './report-browser.ts';
import { finding, largeReport, reportOf, page as sample } from './report-samples.ts';

test('packed lists of places come back in order, each place once', () => {
  const list = fc.array(fc.nat(90), { maxLength: 120, size: 'max' });
  const roundTrip = fc.property(fc.array(fc.tuple(fc.nat(90), list)), (lists) => {
    const [pack, unpack] = [placesPacker((text) => text), placesUnpacker()];
    for (const [start, places] of [...lists, ...lists]) {
      const back = unpack(start, pack(start, places));
      expect(back).toEqual([...new Set(places)].sort((a, b) => a - b));
      expect(hasPlace(back, start)).toBe(places.includes(start));
    }
  });
  fc.assert(roundTrip, { seed: 1 });
});

describeWith('chromium', 'a large HTML report', () => {
  const open = reportOpener();

  test('holds a thousand faults on each of ten thousand pages in a small file', async () => {
    const pages = Array.from({ length: 10_000 }, (_, n) => sample(`/from/${n}`));
    const foundOn = pages.filter((_, n) => n % 7 !== 3).map(({ url }) => url);
    const findings = Array.from({ length: 1000 }, (_, n) => ({
      ...finding('broken-link', `/gone/${n}`, '404'),
      foundOn,
      foundOnCount: foundOn.length,
    }));
    const html = htmlOf(reportOf(pages, findings));
    expect(html.length).toBeLessThan(300_000);
    const page = await open(html);
    await page.getByRole('searchbox').fill('/from/9998');
    await page.locator('.pasted .link').click();
    await texts(page.locator('dialog .pager span')).toEqual(['1–10 of 1,000']);
  });

  test('keeps a small file and a small DOM at 100,000 pages', async () => {
    const page = await open(largeReport(100_000));
    expect(await page.evaluate(() => document.getElementById('data')?.textContent.length)).toBeLessThan(12e6);
    await page.getByText('duplicate-title').last().click();
    await texts(page.locator('.pager span')).toEqual(['1–20 of 2,500', '1–20 of 100,000']);

    await showTab(page, 'Pages');
    await press(page, 'Last');
    await texts(pageRows(page).last()).toEqual([expect.stringContaining('/products/099999-')]);
    await press(page, 'Response');
    await page.getByRole('searchbox').fill('/054321-');
    await texts(pageRows(page)).toHaveLength(1);
    await page.getByRole('searchbox').fill('');

    await showTab(page, 'Site tree');
    await page.getByRole('treeitem', { name: 'products/' }).click();
    await page.getByRole('treeitem', { name: 'Show 100 more of 49,900' }).click();
    await page.keyboard.press('Enter');
    await texts(page.locator('dialog h2')).toEqual([expect.stringContaining('/products/050100-')]);
    expect(await page.locator('*').count()).toBeLessThan(4000);
  });
});
