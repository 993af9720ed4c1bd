// What runs on each of the threads that read pages.

import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { PageBody } from '../extract/page.ts';
import { pageReader } from '../extract/page.ts';

/** A reading as JSON, which crosses between threads faster than the same objects do, or the error that took its place. */
export type ThreadAnswer = string | Error;

const port = parentPort as MessagePort;
// The bundle is CommonJS, which has no top-level `await`.
void pageReader(workerData).then((read) => {
  port.on('message', (page: PageBody) => {
    try {
      port.postMessage(JSON.stringify(read(page)));
    } catch (error) {
      port.postMessage(error instanceof Error ? error : new Error(String(error)));
    }
  });
  port.postMessage('ready');
});
