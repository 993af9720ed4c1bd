import { expect, test } from 'vitest';
import { watchSettling } from '../../src/visit/browser/settled.ts';

const STILL = { shape: 'a', links: 1, isBusy: false, isWatched: true, hasAwaited: false, workerQuestion: 0 };
const WORKER = { isWatched: false, workerQuestion: 1 };

/** The number of the look at which the page is read. `at` gives what differs from a still page at each look. */
function readAt(at, hasWaitFor = false) {
  const loads = { open: 0, answered: 0, mayImport: false };
  const hasSettled = watchSettling(loads, hasWaitFor);
  for (let look = 0; look < 1000; look++) {
    const { open = 0, answered = 0, mayImport = false, isBlank, ...pulse } = at(look);
    Object.assign(loads, { open, answered, mayImport });
    if (hasSettled(isBlank ? undefined : { ...STILL, ...pulse })) return look;
  }
  return 'never';
}

test.each([
  ['is still', () => ({}), 1],
  ['uses an interval', () => ({ isWatched: false }), 6],
  ['may import', () => ({ mayImport: true }), 6],
  ['has yet to show', (look) => ({ isBlank: look < 10 }), 11],
  ['waits for a timer', (look) => ({ isBusy: look < 10 }), 11],
  ['waits for a request', (look) => ({ open: Number(look < 10) }), 11],
  ['grows', (look) => ({ shape: `${Math.min(look, 10)}` }), 11],
  ['imports quickly between looks', (look) => ({ mayImport: true, answered: Math.min(look, 10) }), 16],
  ['has a worker that answers', (look) => ({ ...WORKER, workerQuestion: Number(look < 50) }), 56],
  ['has a worker that never answers', () => WORKER, 106],
  ['has a silent worker and a carousel', (look) => ({ ...WORKER, shape: `${Math.floor(look / 30)}` }), 106],
  ['asks its worker again', (look) => ({ ...WORKER, workerQuestion: look < 50 ? 1 : 2 }), 156],
  ['has a worker that is still loading', (look) => ({ ...WORKER, answered: Math.min(3, Math.floor(look / 90)) }), 376],
])('a page that %s is read in its time', (_, at, look) => {
  expect(readAt(at)).toBe(look);
});

test('with --wait-for, only its element and the shape of the page count', () => {
  expect(readAt(() => ({}), true)).toBe('never');
  expect(readAt((look) => ({ ...WORKER, open: 1, answered: look, hasAwaited: look >= 10 }), true)).toBe(16);
});
