// What runs on each of the threads that read pages. It answers in the order in which it is asked.
import { parentPort, workerData } from 'node:worker_threads';
import { type PageBody, pageReader } from '../extract/page.ts';

const read = pageReader(workerData);
// JSON crosses between threads faster than the same objects do.
parentPort?.on('message', (page: PageBody) => parentPort?.postMessage(JSON.stringify(read(page))));
parentPort?.postMessage('');
