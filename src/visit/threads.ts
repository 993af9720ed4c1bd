import { availableParallelism } from 'node:os';
import { type PageBody, pageReader, type Reading, type ReadOptions } from '../extract/page.ts';
import type { Reader } from './plan.ts';
import { ReadingThread } from './reading-thread.ts';

/** Threads take a while to load and warm up, so they start only once reading has taken this long, and this share of the time. */
const START_AFTER_MS = 150;
const BUSY_SHARE = 0.2;
const MAX_THREADS = 3;
/** With this many pages on each thread, the next is read here. */
const MAX_PAGES_SENT = 14;
/** This many of the open visits never wait for another thread, so that this one has work too. */
const VISITS_KEPT_HERE = 2;

/**
 * Reads pages on this thread, and shares the work with others once that is what holds the crawl up. `concurrency` is the
 * most visits that are open at once.
 */
export async function threadedReader(options: ReadOptions, concurrency = Number.POSITIVE_INFINITY): Promise<Reader> {
  const readHere = await pageReader(options);
  const threads: ReadingThread[] = [];
  let load = { readingMs: 0, since: performance.now() };

  function startThread(place: number): void {
    try {
      threads[place] = new ReadingThread(options, () => startThread(place));
    } catch {
      // Where threads cannot start, every page is read here.
    }
  }

  function readAndWeigh(page: PageBody): Reading {
    const startedAt = performance.now();
    const reading = readHere(page);
    const now = performance.now();
    load.readingMs += now - startedAt;
    if (load.readingMs < START_AFTER_MS) return reading;
    const wanted =
      load.readingMs / (now - load.since) > BUSY_SHARE ? Math.min(MAX_THREADS, availableParallelism() - 1) : 0;
    load = { readingMs: 0, since: now };
    for (let place = 0; place < wanted; place++) startThread(place);
    return reading;
  }

  return {
    read(page): Reading | Promise<Reading> {
      if (threads.length === 0) return readAndWeigh(page);
      const [thread] = threads.filter(({ isReady }) => isReady).sort((a, b) => a.load - b.load);
      const most = Math.min(MAX_PAGES_SENT, Math.max(1, (concurrency - VISITS_KEPT_HERE) / threads.length));
      return thread && thread.load < most ? thread.read(page) : readHere(page);
    },
    async close() {
      await Promise.all(threads.map((thread) => thread.close()));
    },
  };
}
