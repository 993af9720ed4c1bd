// V8 sizes its heap for the machine, not for the work: on a large one, Node 24 holds 200 MB more than a crawl of a million pages
// needs. Its limits cannot be set once it runs, but how it grows can. A program that uses the library keeps its own settings.
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

const CHECK_EVERY_MS = 100;
/** Each flag is set once its space has reached this size, so that a small run loses no time. */
const BRAKES = [
  { space: 'new_space', bytes: 32 << 20, flag: '--semi-space-growth-factor=1' },
  { space: 'old_space', bytes: 24 << 20, flag: '--heap-growing-percent=25' },
];

export function keepHeapSmall(): void {
  const waiting = new Set(BRAKES);
  const timer = setInterval(() => {
    const spaces = getHeapSpaceStatistics();
    for (const brake of waiting) {
      if (!spaces.some(({ space_name, space_size }) => space_name === brake.space && space_size >= brake.bytes))
        continue;
      setFlagsFromString(brake.flag);
      waiting.delete(brake);
    }
    if (waiting.size === 0) clearInterval(timer);
  }, CHECK_EVERY_MS).unref();
}
