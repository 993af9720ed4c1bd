import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import type { Report } from '../../src/audit/report.ts';
import { htmlReport } from '../../src/reports/audit/html.ts';
import { launchChromium } from '../support/chromium.ts';
import { auditOf } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';

export const htmlOf = (report: Report) => [...htmlReport(report)].join('');

/** Gives a group of tests a browser. A test fails if its report makes a request, an error or a dialog. */
export function reportOpener(shownWhenReady = '[role=tablist]') {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async (report: Report | string, options: BrowserContextOptions = {}) => {
    const url = pathToFileURL(
      scratch().write('report.html', typeof report === 'string' ? report : htmlOf(report)),
    ).href;
    const page = await browser.newPage(options);
    const troubles: string[] = [];
    page.on('request', (request) => !request.url().startsWith(url) && troubles.push(request.url()));
    page.on('pageerror', (error) => troubles.push(error.message));
    page.on('console', (message) => troubles.push(message.text()));
    page.on('dialog', (dialog) => {
      troubles.push(dialog.message());
      return dialog.dismiss();
    });
    onTestFinished(async () => {
      await page.close();
      expect(troubles).toEqual([]);
    });
    await page.goto(url);
    if (options.javaScriptEnabled !== false) await page.locator(shownWhenReady).waitFor();
    return page;
  };
}

export const texts = (locator: Locator) => expect.poll(() => locator.allTextContents());
export const showTab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
export const choose = (page: Page, name: string, label: string) =>
  page.getByRole('combobox', { name, exact: true }).selectOption({ label });
export const press = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true }).click();
export const pageRows = (page: Page) => page.locator('tbody .link');
export const sideways = (page: Page) =>
  page.evaluate(() =>
    Math.max(...[...document.querySelectorAll('html, .explorer, dialog')].map((e) => e.scrollWidth - e.clientWidth)),
  );

export async function reportOfAudit(site: string, options = {}) {
  const folder = scratch();
  await auditOf(site, { report: folder.path('report.html'), ...options });
  return folder.read('report.html');
}

export async function downloaded(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download CSV')]);
  return parse<Record<string, string>>(readFileSync(await download.path()), { bom: true, columns: true });
}
