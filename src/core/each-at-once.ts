import PQueue from 'p-queue';

/**
 * Runs `work` on each item. Items are queued only as there is room, since a site may have millions. After an error no more
 * are started, and it is thrown once those that are running have ended.
 */
export async function eachAtOnce<T>(
  items: Iterable<T>,
  concurrency: number,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const queue = new PQueue({ concurrency });
  const errors: unknown[] = [];
  for (const item of items) {
    void queue.add(async () => errors.length === 0 && work(item).catch((error) => errors.push(error)));
    await queue.onSizeLessThan(1);
    if (errors.length > 0) break;
  }
  await queue.onIdle();
  if (errors.length > 0) throw errors[0];
}
