import { expect, onTestFinished, test } from 'vitest';
import { takePulse, watchWaits } from '../../src/visit/browser/in-page.ts';
import { launchChromium } from '../support/chromium.ts';
import { describeWith } from '../support/programs.ts';
import { serve } from '../support/server.ts';

describeWith('chromium', 'the pulse of a page', () => {
  test('is busy from the moment that a script starts a request or a navigation, until that ends', async () => {
    const site = await serve({ '/': '', '/data': '', '/away': { status: 204, body: '' } });
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.addInitScript(watchWaits);
    await page.goto(site.origin);
    const isBusyAfter = (code: string) => page.evaluate(`${code}; (${takePulse})().isBusy`);

    for (const code of [
      "fetch('/data')",
      "{ const request = new XMLHttpRequest(); request.open('GET', '/data'); request.send() }",
      "location.replace('/away')",
    ]) {
      expect(await isBusyAfter(code), code).toBe(true);
      await expect.poll(() => isBusyAfter('')).toBe(false);
    }
  });
});
