import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eachAtOnce } from '../../src/core/each-at-once.ts';

test('items are taken as there is room, and an error is thrown once the running work has ended', async () => {
  const ended: number[] = [];
  let taken = 0;
  function* endless() {
    for (;;) yield ++taken;
  }
  const running = eachAtOnce(endless(), 3, async (item) => {
    await sleep(item === 2 ? 1 : 30);
    if (item === 2) throw new Error('broken');
    ended.push(item);
  });
  await expect(running).rejects.toThrow('broken');
  expect([ended, taken]).toEqual([[1, 3], 4]);
});
