import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { alert, day, event, htmlOf, largeChanges, SITE, smallChanges } from './changes-samples.ts';
import { choose, press, reportOpener, sideways, texts } from './report-browser.ts';

const PHONE = { viewport: { width: 360, height: 740 } };
const addresses = (page: Page) => texts(page.locator('.changes .address'));

describeWith('chromium', 'the page of changes', () => {
  const open = reportOpener('section[aria-label=Changes]');

  test('has a summary without scripts', async () => {
    const page = await open(htmlOf(smallChanges()), { javaScriptEnabled: false });
    await texts(page.locator('h1, h1 + p')).toEqual([
      '2 of 3 alerts are still open',
      'From 1 March 2026 to 30 March 2026, 150 pages were added, 4 changed and 5 were removed. The sitemap now has 1,345 pages.',
    ]);
  });

  test('charts the pages, and says whether each alert is fixed', async () => {
    const page = await open(htmlOf(smallChanges()));
    expect(await page.getByRole('img').first().getAttribute('aria-label')).toContain(
      'lowest was 700 pages on 10 March 2026',
    );
    await texts(page.locator('.mark.error title')).toEqual(['20 March 2026: 1 alert', '25 March 2026: 1 alert']);
    await texts(page.locator('.alert .pill')).toEqual([
      'Not fixed yet',
      'Not fixed yet: 4 of 7',
      'Fixed on 14 March 2026',
    ]);
    const partly = page.locator('.alert').nth(1);
    await press(partly, 'Next');
    await texts(partly.locator('.address')).toEqual(['/shoes/1', '/shoes/2']);
  });

  test('tells the changes in plain words, newest first', async () => {
    const page = await open(htmlOf(smallChanges()));
    await texts(page.locator('.words p')).toEqual([
      'Description for search results removed. It was “Who we are”',
      'Left the sitemap: the page is not found (404)',
      `Preferred address for search engines added: “${SITE}shoes/1”`,
      'Extra details for search results changed. Added: Breadcrumb List. Removed: links to other languages',
      'Text changed: 420 to 31 words',
      'Title changed from “News” to “Our blog”',
      'The rules for where search engines may go changed',
      'Added: keep out of the whole site (Disallow: /)',
      'Removed: may visit /old (Allow: /old)',
      'Left the sitemap: the page asks search engines not to show it',
      'Added to the sitemap',
    ]);
    expect(await page.locator('body').innerText()).not.toMatch(
      /noindex|http-error|canonical|verdict|markup|hreflang|null|some-rule/i,
    );
  });

  test('searches, filters, and saves what it found', async () => {
    const page = await open(htmlOf(smallChanges()));
    for (const [query, found] of [
      ['/café', '/blog/café'],
      ['left not found', '/shoes/4'],
      ['http://www.shop.example/blog/caf%C3%A9#top', '/blog/café'],
    ] as const) {
      await page.getByRole('searchbox').fill(query);
      await addresses(page).toEqual([found]);
    }
    await page.getByRole('searchbox').fill('');
    await choose(page, 'Section', '/blog/ (3)');
    await addresses(page).toEqual(['/blog', '/blog/a', '/blog/café']);
    await choose(page, 'Kind of change', 'Added (1)');
    await texts(page.getByRole('status')).toEqual(['1 of 9 changes']);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download CSV')]);
    expect(
      readFileSync(await download.path(), 'utf8')
        .split('\n')
        .slice(1),
    ).toEqual([`2026-03-02 06:00:00,${SITE}blog/caf%C3%A9,/blog/,Added,Added to the sitemap`, '']);
  });

  test.each([0, 1])('works with %i runs and nothing else', async (length) => {
    const runs = Array.from({ length }, () => ({ at: day(1), listed: 0 }));
    const page = await open(
      htmlOf({ ...smallChanges(), createdAt: day(1), runs, publishedRuns: length, alerts: [], events: [] }),
    );
    await texts(page.locator('h1')).toEqual([
      length > 0 ? 'No alerts in this period' : 'The site was not checked in this period',
    ]);
    expect(await page.locator('.plot circle').count()).toBe(length);
    expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|undefined/);
  });

  test("keeps a site's text as text, within a phone's width", async () => {
    const text = `</script><img src=x onerror=alert(1)><!--slot:data-->${'w'.repeat(300)}`;
    const events = [
      { ...event(1, '', 'title', null, text), url: 'javascript:alert(1)' },
      event(1, `${'w'.repeat(300)}/a`, 'rules', null, text),
    ];
    const report = { ...smallChanges(), site: SITE, events, alerts: [alert(2, text, [[text, text]])] };
    const page = await open(htmlOf(report), PHONE);
    await texts(page.locator('.alert h3, .cause')).toEqual([text, text]);
    await texts(page.locator('.words').first()).toEqual([`Title added: “${text}”`]);
    expect(await page.locator('img, a:not([href^="https://"])').count()).toBe(0);
    expect(await sideways(page)).toBe(0);
    expect(htmlOf({ ...report, site: SITE + text })).not.toMatch(/<img|<!--/);
  });

  test('prints dark on white, without its controls', async () => {
    const page = await open(htmlOf(smallChanges()));
    await press(page, 'Dark theme');
    await page.emulateMedia({ media: 'print' });
    expect(await page.locator(':is(button, input, select):visible').count()).toBe(0);
    expect(await page.locator('h1').evaluate((h1) => getComputedStyle(h1).color)).toBe('rgb(23, 28, 40)');
  });

  test('prints every alert, the open ones first', async () => {
    const urls = Array.from({ length: 8 }, (_, i): [string, number, number] => [`p/${i}`, 404, 29]);
    const closed = Array.from({ length: 14 }, (_, n) => alert(n + 3, 'Closed', urls));
    const page = await open(htmlOf({ ...smallChanges(), alerts: [alert(2, 'Open', [['a', 404]]), ...closed] }));
    await texts(page.locator('.alert h3')).toEqual(['Open', ...Array(9).fill('Closed')]);
    const printed = page.evaluate(
      () =>
        new Promise((done) => addEventListener('beforeprint', () => done(document.querySelectorAll('.cause').length))),
    );
    await page.pdf();
    expect(await printed).toBe(113);
    await texts(page.locator('.alert h3')).toHaveLength(10);
    await page.emulateMedia({ media: 'print' });
    await texts(page.locator('.cause')).toHaveLength(113);
  });

  test.each([
    ['/blog', ['/blog', '/blog/a', '/blog/b', '/blog/a', '/blog/café']],
    ['shop.example/blog/?utm_source=mail', ['/blog']],
    ['404 shoes/4', ['/shoes/4', '/shoes/4']],
    ['2 March', ['/blog/café']],
    ['March 12, 2026', ['/blog']],
    ['2026-03-25', ['/about', '/about']],
    ['pages are hidden', ['/blog/a', '/blog/b']],
  ])('finds %s', async (query, found) => {
    const page = await open(htmlOf(smallChanges()));
    await page.getByRole('searchbox').fill(query);
    await addresses(page).toEqual(found);
  });

  test('does not call a site well that has not been checked for weeks', async () => {
    const page = await open(htmlOf({ ...smallChanges(), alerts: [], createdAt: day(50) }));
    await texts(page.locator('h1')).toEqual(['The site has not been checked since 30 March 2026']);
    expect(await page.locator('.seal.good').count()).toBe(0);
  });

  test('keeps a small file and a small DOM at 100,000 events and runs', async () => {
    const html = htmlOf(largeChanges(100_000));
    expect(Buffer.byteLength(html)).toBeLessThan(10e6);
    const page = await open(html, PHONE);
    await texts(page.getByRole('status')).toEqual(['100,000 changes']);
    expect(await page.locator('*').count()).toBeLessThan(2000);
    expect(await sideways(page)).toBe(0);
    for (const ending of ['-99999.html', '-0.html']) {
      await page.getByRole('searchbox').fill(ending);
      await addresses(page).toEqual([expect.stringContaining(ending)]);
    }
  });
});
