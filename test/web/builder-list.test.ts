import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { day, workbook } from '../support/workbook.ts';
import { builderOpener, give, paste, settled, textOf, urls } from './builder-browser.ts';

describeWith('chromium', "the browser page's list", () => {
  const open = builderOpener();

  test('a URL that is not UTF-8 gives no file, and its list stays open until the encoding is chosen', async () => {
    const { page } = await open();
    await paste(page, urls(2));
    await give(page, Buffer.from('https://example.com/\nhttps://example.com/größe\n', 'latin1'));
    expect(await textOf(page, '#status')).toMatch(
      /^Line 2 has bytes .* Save the file as UTF-8, or choose its File encoding\.$/,
    );
    expect(await page.locator('#files li').count()).toBe(0);
    await page.click('#status a');
    await page.selectOption('#encoding', 'Windows-1252');
    expect(await textOf(page, 'pre')).toContain('/gr%C3%B6%C3%9Fe');
  });

  test('an encoding stays with the file that it was chosen for', async () => {
    const { page } = await open();
    await give(page, Buffer.from('https://example.com/\xf7\xe0\xe9\n', 'latin1'));
    await page.click('#more summary');
    await page.check('#keepUnicode');
    await page.selectOption('#encoding', 'Windows-1251');
    expect(await textOf(page, 'pre')).toContain('/чай');
    await give(page, 'https://example.com/thé\n');
    expect([await page.inputValue('#encoding'), await textOf(page, 'pre')]).toEqual([
      '',
      expect.stringContaining('/thé'),
    ]);
    await page.click('#undo');
    expect(await textOf(page, 'pre')).toContain('/чай');
  });

  test('a workbook gives the files that the command writes', async () => {
    const { page, expectSameAsBuild } = await open();
    // A sheet of over 512 kB, for which a zip library may start a thread that the page forbids.
    const rows = urls(6000)
      .trim()
      .split('\n')
      .map((url) => [url, day(45986)]);
    const file = workbook({ Notes: [['Spring']], Pages: [['URL', 'Last modified'], ['soon'], ...rows] });
    await give(page, file, 'pages.xlsx');
    expect(await textOf(page, 'pre')).toContain('2025-11-25');
    await expectSameAsBuild(file);
  });

  test('a refused file leaves the list as it was', async () => {
    const { page } = await open();
    await page.fill('#list', urls(2));
    await give(page, 'PK\x03\x04');
    expect(await textOf(page, '#status')).toMatch(/workbook.*your list is as it was\. 2 URLs listed$/);
    expect([await page.isVisible('#list'), await page.inputValue('#list')]).toEqual([true, urls(2)]);
    await page.fill('#list', urls(1));
    expect(await textOf(page, '#status')).toBe('1 URL listed');
  });

  test('Clear, and a file that took the place of a list, can be undone', async () => {
    const { page } = await open();
    expect(await page.isVisible('#undo')).toBe(false);
    await page.fill('#list', urls(2));
    await page.dblclick('#clear');
    await page.keyboard.press('ControlOrMeta+z');
    expect(await page.inputValue('#list')).toBe(urls(2));
    await give(page, urls(5));
    await page.click('#clear');
    for (const listed of [5, 2]) {
      await page.click('#undo');
      expect(await textOf(page, '#status')).toBe(`${listed} URLs listed`);
    }
  });

  test('typed text, a long paste and a file are there after Back', async () => {
    const { page } = await open();
    for (const [enter, status] of [
      [() => page.fill('#list', urls(2)), '2 URLs listed'],
      [
        () => paste(page, urls(3000)).then(() => page.locator('#held').waitFor()),
        '3,000 URLs listed · 2 repeats dropped',
      ],
      [() => give(page, urls(5)), '5 URLs listed'],
    ] as const) {
      await enter();
      await settled(page);
      await page.goto('about:blank');
      await page.goBack();
      expect(await textOf(page, '#status')).toBe(status);
    }
  });

  test.each([
    ['https://example.com/index.html', 'https://example.com/'],
    ['https://example.com/shop/sitemap.xml.gz', 'https://example.com/shop/'],
    ['https://example.com/v1.2', 'https://example.com/v1.2'],
  ])('the site address %s becomes %s', async (typed, corrected) => {
    const { page } = await open();
    await page.click('#more summary');
    await page.fill('#publicUrl', typed);
    expect(await textOf(page, '#robots-line')).toBe(`Sitemap: ${corrected.replace(/\/$/, '')}/sitemap.xml`);
    await page.keyboard.press('Tab');
    expect(await page.inputValue('#publicUrl')).toBe(corrected);
  });

  test('the box numbers its lines, and a number in the result selects its line', async () => {
    const { page } = await open();
    await paste(page, urls(3000));
    await page.locator('#held').waitFor();
    await page.fill('#list', `${urls(40)}tea\n${urls(40)}`);
    expect(await textOf(page, '#numbers')).toMatch(/^3001\n3002\n/);
    await page.locator('#skipped-lines').getByRole('button', { name: '3041' }).click();
    const seen = () => {
      const box = document.getElementById('list') as HTMLTextAreaElement;
      const top = 40 * Number.parseFloat(getComputedStyle(box).lineHeight) - box.scrollTop;
      const isInStep = document.getElementById('numbers')?.scrollTop === box.scrollTop;
      return [box.value.slice(box.selectionStart, box.selectionEnd), top >= 0 && top < box.clientHeight, isInStep];
    };
    await expect.poll(() => page.evaluate(seen)).toEqual(['tea', true, true]);
  });

  test('every part of an index is in view', async () => {
    const { page } = await open({ viewport: { width: 1280, height: 800 } });
    await give(page, urls(150_001));
    const bottom = (selector: string) =>
      page
        .locator(selector)
        .last()
        .evaluate((node) => node.getBoundingClientRect().bottom);
    expect(await page.locator('#files li').count()).toBe(5);
    expect(await bottom('#files li')).toBeLessThanOrEqual(Math.min(800, await bottom('#files')));
  });

  test('what was passed over is named in the language of the page', async () => {
    const { page } = await open({ locale: 'zh-CN' });
    await page.fill('#list', '1. https://example.com/\n2. https://example.com/a (old)');
    await settled(page);
    expect(await textOf(page, '#warnings li')).toMatch(/已被略过.*\n行号 2: "\(old\)"$/);
  });
});
