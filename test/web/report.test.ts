import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { choose, pageRows, press, reportOpener, showTab, texts } from './report-browser.ts';
import { finding, healthyReport, ORIGIN, reportOf, page as sample, smallReport } from './report-samples.ts';

describeWith('chromium', 'the HTML report', () => {
  const open = reportOpener();

  test('gives the verdict without scripts', async () => {
    const page = await open(smallReport(), { javaScriptEnabled: false });
    expect(await page.title()).toBe('shop.example: Failed: 7 errors, 18 warnings · Site audit');
    await texts(page.locator('h1, .figures dd')).toEqual(['Failed: 7 errors, 18 warnings', '40', '30', '7', '18']);
    await texts(page.getByRole('listitem')).toContain('Broken link (broken-link): 3 errors');
  });

  test.each([
    ['healthy', healthyReport(), 'Passed: no findings'],
    ['warned', reportOf([sample('/')], [finding('missing-title', '/', 'None.')]), 'Passed: 0 errors, 1 warning'],
    ['empty', reportOf([]), 'Passed: no findings'],
  ])('shows a site that is %s', async (_, report, verdict) => {
    const page = await open(report);
    await texts(page.locator('h1')).toEqual([verdict]);
    await texts(page.locator('.passed li')).toHaveLength(report.rules.length - report.findings.length);
    for (const name of ['Pages', 'Site tree']) await showTab(page, name);
  });

  test('groups findings by rule, worst first, and explains each rule', async () => {
    const page = await open(smallReport());
    const rules = await page.locator('.rule').allTextContents();
    expect([rules[0], rules[5], rules.length]).toEqual(['broken-link', 'link-to-redirect', 10]);
    const first = page.locator('.groups > details').first();
    expect(await first.innerText()).toMatch(/client error.*Why it matters.*dead end.*How to fix it.*Correct/s);
    await first.getByText('Found on 12 pages').click();
    await press(first, 'Next');
    await texts(first.locator('.sources li')).toEqual(['/teas/puer', '/teas/sencha']);
  });

  test('searches, filters and sorts findings', async () => {
    const page = await open(smallReport());
    const urls = page.locator('.finding > div:first-child');
    await texts(urls).toEqual(['/teas/rooibos', '/blog/2024/sale', '/jobs']);
    await choose(page, 'Order', 'By rule and URL');
    await texts(urls).toEqual(['/blog/2024/sale', '/jobs', '/teas/rooibos']);
    await choose(page, 'Order', 'Most findings first');
    await texts(page.locator('.rule').first()).toEqual(['not-in-sitemap']);
    await choose(page, 'Severity', 'Errors');
    await texts(page.getByRole('status')).toEqual(['7 of 25 findings']);
    await page.getByRole('searchbox').fill('ANSWERS st');
    await texts(urls).toEqual(['/stockists']);
    await choose(page, 'Rule', 'Slow page (slow-page)');
    await texts(page.locator('.groups')).toEqual(['No finding matches.']);
  });

  test('searches pages by title, decoded URL and literal signs', async () => {
    const page = await open(smallReport());
    await showTab(page, 'Pages');
    const searches = { 'SIGN in': ['/login'], 龙井: ['/teas/龙井'], '/?sort': ['/teas/?sort=price'], '(.*[\\': [] };
    for (const [query, urls] of Object.entries(searches)) {
      await page.getByRole('searchbox').fill(query);
      await texts(pageRows(page)).toEqual(urls);
    }
  });

  test('filters and sorts pages, with the unrequested last', async () => {
    const page = await open(smallReport());
    await showTab(page, 'Pages');
    await press(page, 'Response');
    expect((await pageRows(page).allTextContents()).slice(0, 2)).toEqual(['/gifts', '/stockists']);
    await press(page, 'Response');
    await texts(page.locator('[aria-sort=ascending]')).toEqual(['Response']);
    await texts(page.locator('tbody tr:nth-last-child(-n+2) .link')).toEqual(['/gifts', '/cart']);
    await choose(page, 'Verdict', 'not indexable');
    await texts(page.getByRole('status')).toEqual(['10 of 40 URLs']);
    await choose(page, 'Findings', 'Without findings');
    await texts(pageRows(page)).toEqual(['/login', '/cart']);
  });

  test('shows the pages behind a bar of each chart', async () => {
    const page = await open(smallReport());
    await press(page, '2 more reasons');
    const bars = { 'noindex: 1 page': '/login', 'Depth 4: 1 page': '/blog/2024/sale', '3 s or more: 1 page': '/gifts' };
    for (const [name, url] of Object.entries(bars)) {
      await press(page, name);
      await texts(pageRows(page)).toEqual([url]);
    }
  });

  test('folds the site into a tree with its faults marked', async () => {
    const paths = ['/', '/a', '/a-z', '/a/1', '/a/2', '/b/only', '/s?q=1/2', '/s?q=3'];
    const findings = [
      finding('broken-link', '/b/only', '', ['/a/2']),
      finding('soft-404', 'https://old.example/x', ''),
    ];
    const page = await open(
      reportOf(
        paths.map((path) => sample(path)),
        findings,
      ),
    );
    await showTab(page, 'Site tree');
    const names = page.locator('.branch .name');
    const item = (name: RegExp) => page.getByRole('treeitem', { name });
    const top = [`${ORIGIN}/`, '/', 'a/', 's?', 'a-z', 'b/only', 'https://old.example/'];
    await texts(names).toEqual(top);
    await texts(item(/^a\//).locator('.pill, .size')).toEqual(['1 error', '3 live']);
    await item(/^a\//).click();
    await item(/^s\?/).click();
    await texts(page.locator('[aria-level="3"] .name')).toEqual(['/a', '1', '2', 'q=1/2', 'q=3']);
    await item(/shop/).click();
    await texts(names).toEqual([top[0], top.at(-1)]);
    await choose(page, 'Order', 'Most faults first');
    await texts(names.nth(1)).toEqual(['a/']);
    await choose(page, 'URLs', 'Only URLs with faults to fix');
    await texts(names).toEqual([top[0], 'a/2', top.at(-1)]);
  });

  test('tells why a page is not listed, how it was reached and what links to it', async () => {
    const page = await open(smallReport());
    await press(page, '/teas/rooibos');
    const dialog = page.getByRole('dialog');
    const part = (name: string) => dialog.getByRole('region', { name });
    const verdict = dialog.locator('.callout > *');
    await texts(verdict).toEqual(['Left out: http-error', 'It answers with a client error.', '404 Not Found']);
    await texts(part('Findings').locator('.pill, .rule')).toEqual(['error', 'broken-link']);
    await texts(part('How it was reached').locator('li')).toEqual(['/', '/teas/', '/teas/rooibos']);
    expect(await part('What links to it').innerText()).toContain('12 pages link here. These are the first 10.');
    expect(await dialog.getByRole('link').getAttribute('href')).toBe(`${ORIGIN}/teas/rooibos`);
    expect(await dialog.getByRole('link').getAttribute('rel')).toBe('noreferrer');

    await press(part('What links to it'), '/teas/chai');
    await texts(verdict.first()).toEqual(['Can be indexed']);
    await texts(part('Faults found on it').locator('.link')).toEqual(['/teas/rooibos']);
    await press(dialog, 'Back');
    await texts(dialog.locator('h2')).toEqual(['/teas/rooibos']);
  });

  test('ends a path that runs in a circle', async () => {
    const page = await open(reportOf([sample('/a', { foundOn: '/b' }), sample('/b', { foundOn: '/a' })]));
    await showTab(page, 'Pages');
    await press(page, '/a');
    await texts(page.locator('.trail li')).toEqual(['/b', '/a']);
  });
});
