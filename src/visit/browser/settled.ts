// Decides when a page in the browser has finished building itself.
import type { Pulse } from './in-page.ts';

/** The requests of one page. */
export interface Loads {
  open: number;
  answered: number;
  /** A script may call `import()`, which nothing inside the page can watch. */
  mayImport: boolean;
}

/** The pause between two looks at a page. */
export const LOOK_PAUSE_MS = 30;

/**
 * How many looks in a row must find nothing new. Time is counted in looks and not by the clock, because a busy browser is as
 * slow to answer a look as it is to build the page.
 */
const QUIET_LOOKS = {
  /** All that the page can wait for is watched. */
  watched: 1,
  unwatched: 6,
  /** Some workers never answer. */
  unansweredWorker: 100,
};

/**
 * Returns a function that is given each look at one page, and says whether the page has settled. With `--wait-for`, its
 * element takes the place of requests, timers and workers.
 */
export function watchSettling(loads: Readonly<Loads>, hasWaitFor: boolean): (pulse: Pulse | undefined) => boolean {
  const quietPage = countRepeats();
  const quietWorkers = countRepeats();
  return (pulse) => {
    if (hasWaitFor) return quietPage(pulse?.hasAwaited ? pulse.shape : undefined) >= QUIET_LOOKS.unwatched;
    const isIdle = pulse !== undefined && loads.open === 0;
    // Any request may be a worker's, so each one starts the wait for workers afresh.
    const workerLooks = quietWorkers(isIdle ? `${loads.answered} ${pulse.workerQuestion}` : undefined);
    const awaitsWorker = pulse?.workerQuestion !== 0 && workerLooks < QUIET_LOOKS.unansweredWorker;
    const looks = quietPage(isIdle && !pulse.isBusy && !awaitsWorker ? `${loads.answered} ${pulse.shape}` : undefined);
    return looks >= QUIET_LOOKS[pulse?.isWatched && !loads.mayImport ? 'watched' : 'unwatched'];
  };
}

/** Returns a function that says how often in a row it has been given the same text again. Undefined never repeats. */
function countRepeats(): (text: string | undefined) => number {
  let last: string | undefined;
  let repeats = 0;
  return (text) => {
    repeats = text !== undefined && text === last ? repeats + 1 : 0;
    last = text;
    return repeats;
  };
}
