// Serves the visits of every crawl that is posted in Redis.
import { randomBytes } from 'node:crypto';
import PQueue from 'p-queue';
import { wait } from '../../core/clock.ts';
import { messageOf } from '../../core/errors.ts';
import type { Outcome } from '../../core/outcome.ts';
import type { Warn } from '../../core/warnings.ts';
import { VERSION } from '../../files/package.ts';
import { waitAtMost } from '../../http/deadline.ts';
import type { Visitor } from '../plan.ts';
import {
  type Announcement,
  CRAWLS_KEY,
  closeAll,
  connectToRedis,
  keysOf,
  POLL_MS,
  type RedisConnection,
  type VisitRequest,
  type VisitResult,
} from './redis.ts';

export interface WorkerSetup {
  /** The most visits at once, over all crawls. */
  readonly concurrency: number;
  readonly visitorFor: (announcement: Announcement) => Promise<Visitor & { readonly hasCredentials: boolean }>;
  readonly onVisit: (url: string, outcome: Outcome) => void;
  readonly notice: (message: string) => void;
  readonly warn: Warn;
  readonly signal: AbortSignal;
}

type Leave = () => Promise<void>;

/** Resolves when the signal is aborted. */
export async function serveCrawls(url: string, setup: WorkerSetup): Promise<void> {
  const { signal, notice } = setup;
  let lastRefusal = '';
  const connection = await connectToRedis(url, ({ message }) => {
    if (message !== lastRefusal) setup.warn('no-redis', message);
    lastRefusal = message;
  });
  const { redis } = connection;
  const name = randomBytes(6).toString('hex');
  const slots = new PQueue({ concurrency: setup.concurrency });
  /** Null for a crawl that this worker cannot serve. */
  const joined = new Map<string, Leave | null>();

  async function look(): Promise<void> {
    for (const id of new Set([...(await redis.smembers(CRAWLS_KEY)), ...joined.keys()])) {
      const keys = keysOf(id);
      if (await redis.exists(keys.announcement)) {
        if (!joined.has(id)) joined.set(id, await join(connection, id, name, slots, setup));
        if (joined.get(id)) await redis.hincrby(keys.workers, name, 1);
        continue;
      }
      await joined.get(id)?.();
      joined.delete(id);
      await redis.hdel(keys.workers, name);
      await connection.sweep(id);
    }
  }

  notice(`Waiting for crawls on ${connection.name}.`);
  let looking: Promise<void> | undefined;
  let wasConnected = true;
  while (!signal.aborted) {
    const isConnected = redis.status === 'ready';
    if (isConnected !== wasConnected)
      notice(isConnected ? 'Redis is back.' : `The connection to Redis at ${connection.name} is lost. Trying again.`);
    wasConnected = isConnected;
    // Not awaited: a command hangs for as long as Redis is away.
    looking ??= look()
      .catch(connection.report)
      .finally(() => {
        looking = undefined;
      });
    await wait(POLL_MS, signal).catch(() => {});
  }
  await waitAtMost(2000, looking);
  await Promise.all(
    [...joined].map(([id, leave]) => leave?.().then(() => waitAtMost(500, redis.hdel(keysOf(id).workers, name)))),
  );
  connection.close();
}

async function join(
  connection: RedisConnection,
  id: string,
  name: string,
  slots: PQueue,
  { concurrency, visitorFor, onVisit, notice, warn }: WorkerSetup,
): Promise<Leave | null> {
  const announcement: Announcement = JSON.parse((await connection.redis.get(keysOf(id).announcement)) as string);
  let visitor: Awaited<ReturnType<typeof visitorFor>>;
  try {
    if (announcement.version !== VERSION)
      throw new Error(`It runs version ${announcement.version}, and this worker ${VERSION}.`);
    visitor = await visitorFor(announcement);
  } catch (error) {
    warn('cannot-serve', `Cannot serve a crawl. ${messageOf(error)}`);
    return null;
  }
  const site = announcement.plan.read.site.crawled;
  const leaving = new AbortController();
  const results = connection.queue<VisitResult>(id, 'results');
  const requests = connection.consume<VisitRequest>(
    id,
    'requests',
    concurrency,
    async ({ url, validators }, requestId) => {
      const outcome = await slots
        .add(() => visitor.visit(url, validators, leaving.signal))
        .catch((error): Outcome => {
          // A request that is dropped on leaving is sent again. Any other failure must be heard of, or it would be for ever.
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
      await results
        .add(
          'outcome',
          { requestId, outcome, worker: { name, hasCredentials: visitor.hasCredentials } },
          { jobId: requestId },
        )
        .catch(connection.report);
      onVisit(url, outcome);
    },
  );
  notice(`Joined the crawl of ${site}`);
  return async () => {
    const closing = closeAll(requests, results);
    leaving.abort();
    await Promise.all([closing, visitor.close()]);
    notice(`Left the crawl of ${site}`);
  };
}
