import { Worker } from 'node:worker_threads';
import type { PageBody, Reading, ReadOptions } from '../extract/page.ts';
import { builtFile } from '../files/package.ts';
import type { ThreadAnswer } from './thread.ts';

/** One thread that reads pages, and answers in the order in which it got them. */
export class ReadingThread {
  /** False until it has loaded, and again once it has died. */
  isReady = false;
  readonly #worker: Worker;
  readonly #waiting: { resolve(reading: Reading): void; reject(error: unknown): void }[] = [];

  /** `onDeath` is called if it dies after it was ready. Its pages then fail, and are retried like any others. */
  constructor(options: ReadOptions, onDeath: () => void) {
    this.#worker = new Worker(builtFile('command/thread.cjs'), { workerData: options, execArgv: [] });
    this.#worker.on('message', (answer: ThreadAnswer) => {
      this.isReady = true;
      const page = this.#waiting.shift();
      if (typeof answer === 'string') page?.resolve(JSON.parse(answer));
      else page?.reject(answer);
    });
    let cause: unknown = new Error('the thread that read it stopped');
    this.#worker.on('error', (error) => {
      cause = error;
    });
    this.#worker.on('exit', () => {
      if (this.isReady) onDeath();
      this.#fail(cause);
    });
  }

  get load(): number {
    return this.#waiting.length;
  }

  /** Takes the bytes away from the calling thread, unless they share their memory with others. */
  read(page: PageBody): Promise<Reading> {
    const { buffer, length } = page.bytes;
    return new Promise((resolve, reject) => {
      this.#worker.postMessage(page, length === buffer.byteLength ? [buffer as ArrayBuffer] : []);
      this.#waiting.push({ resolve, reject });
    });
  }

  async close(): Promise<void> {
    this.#worker.removeAllListeners('message');
    this.isReady = false;
    await this.#worker.terminate();
  }

  #fail(error: unknown): void {
    this.isReady = false;
    for (const page of this.#waiting.splice(0)) page.reject(error);
  }
}
