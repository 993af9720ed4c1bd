import { chromium } from 'playwright-core';
import { programPath } from './programs.ts';

/** A browser that can resolve no name, so nothing leaves the machine. */
export const launchChromium = () =>
  chromium.launch({
    executablePath: programPath('chromium'),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
