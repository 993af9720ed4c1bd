// Serves the visits of every crawl that is posted in Redis.
import { randomBytes } from 'node:crypto';
import PQueue from 'p-queue';
import { messageOf } from '../../errors.ts';
import type { Lead, Outcome, Warn } from '../../model.ts';
import { VERSION } from '../../package.ts';
import { briefly } from '../deadline.ts';
import type { Visitor } from '../plan.ts';
import { wait } from '../retry.ts';
import {
  CRAWLS_KEY,
  closeAll,
  type Delivery,
  keysOf,
  type Link,
  linkTo,
  type Order,
  POLL_MS,
  type Posting,
} from './redis.ts';

export interface Shift {
  /** The most visits at once, over all crawls. */
  readonly concurrency: number;
  readonly visitorFor: (posting: Posting) => Promise<Visitor>;
  readonly onVisit: (lead: Lead, outcome: Outcome) => void;
  readonly notice: (message: string) => void;
  readonly warn: Warn;
  readonly signal: AbortSignal;
}

type Leave = () => Promise<void>;

/** Resolves when the signal is aborted. */
export async function serveCrawls(url: string, shift: Shift): Promise<void> {
  const { signal, notice } = shift;
  const link = await linkTo(url);
  const { redis } = link;
  const name = randomBytes(6).toString('hex');
  const slots = new PQueue({ concurrency: shift.concurrency });
  /** Null for a crawl that this worker cannot serve. */
  const joined = new Map<string, Leave | null>();

  async function look(): Promise<void> {
    for (const id of new Set([...(await redis.smembers(CRAWLS_KEY)), ...joined.keys()])) {
      const keys = keysOf(id);
      if (await redis.exists(keys.posting)) {
        if (!joined.has(id)) joined.set(id, await join(link, id, slots, shift));
        if (joined.get(id)) await redis.hincrby(keys.workers, name, 1);
        continue;
      }
      await joined.get(id)?.();
      joined.delete(id);
      await redis.hdel(keys.workers, name);
      await link.sweep(id);
    }
  }

  notice(`Waiting for crawls on ${link.name}.`);
  let looking: Promise<void> | undefined;
  let wasConnected = true;
  while (!signal.aborted) {
    const isConnected = redis.status === 'ready';
    if (isConnected !== wasConnected)
      notice(isConnected ? 'Redis is back.' : `The connection to Redis at ${link.name} is lost. Trying again.`);
    wasConnected = isConnected;
    // Not awaited: a command hangs for as long as Redis is away.
    looking ??= look()
      .catch(() => {})
      .finally(() => {
        looking = undefined;
      });
    await wait(POLL_MS, signal).catch(() => {});
  }
  await briefly(2000, looking);
  await Promise.all(
    [...joined].map(([id, leave]) => leave?.().then(() => briefly(500, redis.hdel(keysOf(id).workers, name)))),
  );
  link.close();
}

async function join(
  link: Link,
  id: string,
  slots: PQueue,
  { concurrency, visitorFor, onVisit, notice, warn }: Shift,
): Promise<Leave | null> {
  const posting: Posting = JSON.parse((await link.redis.get(keysOf(id).posting)) as string);
  let visitor: Visitor;
  try {
    if (posting.version !== VERSION) throw new Error(`It runs version ${posting.version}, and this worker ${VERSION}.`);
    visitor = await visitorFor(posting);
  } catch (error) {
    warn('cannot-serve', `Cannot serve a crawl. ${messageOf(error)}`);
    return null;
  }
  const site = posting.plan.read.site.crawled;
  const leaving = new AbortController();
  const deliveries = link.queue<Delivery>(id, 'deliveries');
  const orders = link.consume<Order>(id, 'orders', concurrency, async ({ lead, validators }, orderId) => {
    const outcome = await slots
      .add(() => visitor.visit(lead, validators, leaving.signal))
      .catch((error): Outcome => {
        // An order that is dropped on leaving is sent again. Any other failure must be heard of, or it would be for ever.
        leaving.signal.throwIfAborted();
        warn('cannot-serve', messageOf(error));
        return {
          kind: 'unreachable',
          status: 0,
          responseMs: 0,
          cause: 'browser',
          detail: `a worker failed: ${messageOf(error)}`,
        };
      });
    await deliveries.add('outcome', { orderId, outcome }, { jobId: orderId });
    onVisit(lead, outcome);
  });
  notice(`Joined the crawl of ${site}`);
  return async () => {
    const closing = closeAll(orders, deliveries);
    leaving.abort();
    await Promise.all([closing, visitor.close()]);
    notice(`Left the crawl of ${site}`);
  };
}
