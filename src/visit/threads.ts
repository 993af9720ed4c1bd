import { availableParallelism } from 'node:os';
import { pageReader, type Reading, type ReadOptions } from '../extract/page.ts';
import type { Reader } from './plan.ts';
import { ReadingThread } from './reading-thread.ts';

/** Threads take a while to load and warm up, so they start only once this much has been read here at this rate. */
const START_AFTER_BYTES = 2 << 20;
const BUSY_BYTES_A_SECOND = 4 << 20;
/** Sending a smaller page costs about as much as reading it. */
const MIN_PAGE_BYTES = 4 << 10;
const MAX_THREADS = 3;
/** With this many pages on each thread, the next is read here. */
const MAX_PAGES_SENT = Number(process.env.SENT ?? 14);

/** Reads pages on this thread, and shares the work with others once that is what holds the crawl up. */
export async function threadedReader(options: ReadOptions): Promise<Reader> {
  const readHere = await pageReader(options);
  const threads: ReadingThread[] = [];
  let load = { bytes: 0, since: performance.now() };

  function startThread(place: number): void {
    try {
      threads[place] = new ReadingThread(options, () => startThread(place));
    } catch {
      // Where threads cannot start, every page is read here.
    }
  }

  function noteLoad(bytes: number): void {
    load.bytes += bytes;
    if (threads.length > 0 || load.bytes < START_AFTER_BYTES) return;
    const isBusy = (load.bytes * 1000) / (performance.now() - load.since) > BUSY_BYTES_A_SECOND;
    load = { bytes: 0, since: performance.now() };
    const wanted = isBusy ? Math.min(MAX_THREADS, availableParallelism() - 1) : 0;
    for (let place = 0; place < wanted; place++) startThread(place);
  }

  return {
    read(page): Reading | Promise<Reading> {
      if (page.bytes.length < MIN_PAGE_BYTES) return readHere(page);
      const [thread] = threads.filter(({ isReady }) => isReady).sort((a, b) => a.load - b.load);
      if (thread && thread.load < MAX_PAGES_SENT) return thread.read(page);
      noteLoad(page.bytes.length);
      return readHere(page);
    },
    async close() {
      await Promise.all(threads.map((thread) => thread.close()));
    },
  };
}
