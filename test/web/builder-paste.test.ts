import { expect, test } from 'vitest';
import { placePaste } from '../../src/web/builder/paste.ts';
import { describeWith } from '../support/programs.ts';
import { builderOpener, give, paste, textOf, urls } from './builder-browser.ts';

// `[` and `]` mark the selection.
test.each([
  ['http://a/1[]', 'http://a/2', 'http://a/1\nhttp://a/2'],
  ['http://[]a/1\nhttp://a/3', 'http://a/2', 'http://a/1\nhttp://a/2\nhttp://a/3'],
  ['[]http://a/2', 'http://a/1', 'http://a/1\nhttp://a/2'],
  ['[http://a/1]\nhttp://a/2', 'http://a/3', 'http://a/3\nhttp://a/2'],
  ['/1[]', '/2', '/1\n/2'],
  ['http://a[]', '/1', 'http://a/1'],
  ['http://a/go?to=[]', 'http://b/', 'http://a/go?to=http://b/'],
  ['Home;[]', 'http://a/', 'Home;http://a/'],
  ['http://a/1;[]', 'http://a/2;', 'http://a/1;\nhttp://a/2;'],
  ['[http://a]/1', 'https://b', 'https://b/1'],
  ['1,[http://a/1],daily', 'http://a/2\r\n', '1,http://a/2,daily'],
  ['[/old]/1', '/new', '/new/1'],
  ['http://a/[old]/1', 'http://a/2\nhttp://a/3', 'http://a/old/1\nhttp://a/2\nhttp://a/3'],
  ['[http://a/1]', 'http://a/2\nhttp://a/3', 'http://a/2\nhttp://a/3'],
  ['[http://a/1\n]http://a/2', 'http://a/3', 'http://a/3\nhttp://a/2'],
  ['http://a/1[\nhttp://a/2\n]http://a/3', 'http://a/4', 'http://a/1\nhttp://a/4\nhttp://a/3'],
])('into %j, %j is pasted as %j', (marked, pasted, expected) => {
  const value = marked.replace(/[[\]]/g, '');
  const { start, end, text } = placePaste(value, {
    start: marked.indexOf('['),
    end: marked.indexOf(']') - 1,
    text: pasted,
  });
  expect(value.slice(0, start) + text + value.slice(end)).toBe(expected);
});

describeWith('chromium', 'a paste in the browser page', () => {
  const open = builderOpener();

  test.each([
    ['https://example.com', 'https://shop.test', 'https://shop.test/page/0,daily'],
    ['page/0', 'tea\n', 'https://example.com/tea,daily'],
  ])('over %j leaves the line whole, and can be undone', async (selected, pasted, expected) => {
    const { page } = await open();
    const line = 'https://example.com/page/0,daily';
    await page.fill('#list', line);
    const start = line.indexOf(selected);
    await page.locator('#list').evaluate(
      (box: HTMLTextAreaElement, [from = 0, to = 0]) => {
        box.setSelectionRange(from, to);
      },
      [start, start + selected.length],
    );
    await paste(page, pasted);
    expect(await page.inputValue('#list')).toBe(expected);
    await page.keyboard.press('ControlOrMeta+z');
    expect(await page.inputValue('#list')).toBe(line);
  });

  test('that was moved to a line of its own is one step to undo and redo', async () => {
    const { page } = await open();
    const typed = 'https://example.com/';
    await page.click('#list');
    await page.keyboard.type(typed);
    await paste(page, `${typed}?a&amp;b=<i>\t x`);
    const pasted = `${typed}\n${typed}?a&amp;b=<i>\t x`;
    await paste(page, urls(1900));
    for (const [keys, expected] of [
      ['z', pasted],
      ['z', typed],
      ['Shift+z', pasted],
      ['Shift+z', `${pasted}\n${urls(1900)}`],
    ]) {
      await page.keyboard.press(`ControlOrMeta+${keys}`);
      expect(await page.inputValue('#list')).toBe(expected);
    }
    expect(await textOf(page, '#status')).toMatch(/^1,90\d URLs listed/);
  });

  test('that is too long for the box can be undone', async () => {
    const { page } = await open();
    for (const before of ['', urls(2)]) {
      await page.fill('#list', before);
      await paste(page, urls(3000));
      await page.locator('#held').waitFor();
      await page.keyboard.press('ControlOrMeta+z');
      expect([await page.isVisible('#held'), await page.inputValue('#list')]).toEqual([false, before]);
    }
  });

  test('that took the place of a file is undone first, and then the file is back', async () => {
    const { page } = await open();
    await give(page, urls(5));
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), urls(2));
    await page.keyboard.press('ControlOrMeta+v');
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.press('Delete');
    for (const status of [/^2 URLs/, /^Add some URLs/, /^5 URLs/]) {
      await page.keyboard.press('ControlOrMeta+z');
      expect(await textOf(page, '#status')).toMatch(status);
    }
  });
});
