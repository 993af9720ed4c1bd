import type { Browser } from 'playwright-core';
import { messageOf, SitemapsmithError, usageError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { loadOptional } from '../optional.ts';
import { findBrowser } from './find.ts';

/** Every request is answered by our own client. Whatever slips past that, such as a WebSocket, has nowhere to go. */
const NO_NETWORK = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--proxy-server=nowhere.invalid:1',
  '--proxy-bypass-list=<-loopback>',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** The user's browser, started when first needed and again after a crash. It ends with this process, since its pipe closes. */
export class Chromium {
  readonly #launch: () => Promise<Browser>;
  #running: Promise<Browser> | undefined;
  #isClosed = false;

  private constructor(launch: () => Promise<Browser>) {
    this.#launch = launch;
  }

  static async find(named: string | undefined): Promise<Chromium> {
    const { chromium } = await loadOptional(() => import('playwright-core'), '--render', 'playwright-core');
    const executablePath = findBrowser(named);
    if (!executablePath) {
      throw usageError(
        named
          ? `--browser ${quote(named)} is not a program.`
          : '--render needs Chromium or Chrome, and none was found. Install one, or name it with --browser.',
      );
    }
    // Chromium refuses to start its sandbox as root. Signals are the caller's to handle.
    const options = {
      executablePath,
      args: NO_NETWORK,
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    };
    return new Chromium(() =>
      chromium.launch(options).catch((error) => {
        const cause = /sandbox/i.test(messageOf(error).replace(/--\S*sandbox\S*/g, ''))
          ? 'its sandbox is not available here; enable user namespaces or install its sandbox helper'
          : messageOf(error).split('\n', 1)[0];
        throw new SitemapsmithError(
          'browser-failed',
          `Cannot start ${executablePath}: ${cause}. Name another with --browser.`,
          { cause: error },
        );
      }),
    );
  }

  browser(): Promise<Browser> {
    if (this.#isClosed) return Promise.reject(new Error('the browser is closed'));
    const forget = (): void => {
      this.#running = undefined;
    };
    if (!this.#running) {
      this.#running = this.#launch().then((browser) => browser.on('disconnected', forget));
      this.#running.catch(forget);
    }
    return this.#running;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#running?.then((browser) => browser.close()).catch(() => {});
  }
}
