import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { builderOpener, give, paste, textOf } from './builder-browser.ts';

const dated = (date: string) => `url,lastmod\nhttps://example.com/a,${date}\nhttps://example.com/b,\n`;
const datesOf = async (page: Page) => (await textOf(page, 'pre')).match(/2026-\d\d-\d\d/g) ?? [];

describeWith('chromium', "the browser page's settings", () => {
  const open = builderOpener();

  test('are there after Back, with the list, and gone after a reload', async () => {
    const { page } = await open();
    await give(page, 'url,lastmod\n/thé,01/02/2026\nhttps://m.example.com/,\n');
    await page.click('#more summary');
    const typed = { lastmod: '03/04/2026', publicUrl: 'https://example.com/shop/', domain: 'example.com' };
    const chosen = { changefreq: 'daily', priority: '0.3', engine: 'baidu', mobile: 'mobile', dateOrder: 'dmy' };
    for (const [id, value] of Object.entries(typed)) await page.fill(`#${id}`, value);
    for (const [id, value] of Object.entries(chosen)) await page.selectOption(`#${id}`, value);
    await page.check('#keepUnicode');
    const before = await textOf(page, '#status, pre, #submit code');
    expect(before).toMatch(/^2 URLs listed\n.*thé.*2026-02-01/s);
    await page.goto('about:blank');
    await page.goBack();
    expect(await textOf(page, '#status, pre, #submit code')).toBe(before);
    for (const [id, value] of Object.entries({ ...typed, ...chosen }))
      expect(await page.inputValue(`#${id}`)).toBe(value);
    expect(await page.isVisible('#domain')).toBe(true);
    await page.reload();
    expect(await page.inputValue('#changefreq')).toBe('');
  });

  test('a date order stays with the list that it was chosen for', async () => {
    const { page } = await open();
    await give(page, dated('01/02/2026'));
    await page.click('#more summary');
    await page.selectOption('#dateOrder', 'dmy');
    await page.fill('#lastmod', '03/04/2026');
    await give(page, '<urlset><url>');
    expect(await datesOf(page)).toEqual(['2026-02-01', '2026-04-03']);
    await give(page, dated('05/06/2026'));
    expect(await textOf(page, '#status')).toBe('2 URLs listed · 1 cell ignored');
    await page.selectOption('#dateOrder', 'mdy');
    expect(await datesOf(page)).toEqual(['2026-05-06', '2026-04-03']);
    await page.click('#undo');
    expect(await datesOf(page)).toEqual(['2026-02-01', '2026-04-03']);
  });

  test('a date order lasts while a pasted list is added to, and not once it is replaced', async () => {
    const { page } = await open();
    await page.click('#more summary');
    await page.selectOption('#dateOrder', 'dmy');
    await paste(page, dated('01/02/2026'));
    await paste(page, 'https://example.com/c,03/04/2026');
    expect(await datesOf(page)).toEqual(['2026-02-01', '2026-04-03']);
    await page.press('#list', 'ControlOrMeta+a');
    await paste(page, dated('05/06/2026'));
    expect(await datesOf(page)).toEqual([]);
    await page.selectOption('#dateOrder', 'mdy');
    await give(page, dated('07/08/2026'));
    expect(await datesOf(page)).toEqual([]);
  });

  test.each([
    ['https://m.example.com/ https://m.example.com/a https://www.example.com/', 'https://www.example.com'],
    ['https://m.example.com/ https://example.com/', 'https://example.com'],
    ['https://m.example.com/ https://shop.example.com/ https://shop.example.com/a', 'https://shop.example.com'],
    ['https://other.test/ https://other.test/a https://m.example.com/', 'https://m.example.com'],
  ])('with a verified domain, the sitemap of %s is on %s', async (urls, site) => {
    const { page, expectSameAsBuild } = await open();
    const list = urls.replaceAll(' ', '\n');
    await give(page, list);
    await page.click('#more summary');
    await page.selectOption('#engine', 'baidu');
    await page.fill('#domain', 'example.com');
    expect(await textOf(page, '#submit code')).toBe(`${site}/sitemap.xml`);
    await page.selectOption('#engine', 'google');
    await expectSameAsBuild(list, '--domain', 'example.com');
  });

  test('a default fills an empty cell, and not one that was ignored', async () => {
    const { page, expectSameAsBuild } = await open();
    const list =
      'url,lastmod,changefreq,priority\nhttps://example.com/a,01/02/2026,often,7\nhttps://example.com/b,,,\n';
    await give(page, list);
    await page.fill('#lastmod', '2026-11-01');
    await page.selectOption('#changefreq', 'daily');
    await page.selectOption('#priority', '0.3');
    expect((await textOf(page, 'pre')).match(/(?<=>)[^<\s]+(?=<)/g)).toEqual([
      'https://example.com/a',
      'https://example.com/b',
      '2026-11-01',
      'daily',
      '0.3',
    ]);
    await expectSameAsBuild(list, '--lastmod', '2026-11-01', '--changefreq', 'daily', '--priority', '0.3');
  });
});
