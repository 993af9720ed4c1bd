// What a coordinator and its workers agree on, and their connection to Redis.

import { type ConnectionOptions, checkServerIdentity } from 'node:tls';
import type { Queue, Worker } from 'bullmq';
import type { Cluster, Redis } from 'ioredis';
import pTimeout from 'p-timeout';
import { messageOf, SitemapsmithError } from '../../core/errors.ts';
import type { KnownPage, Outcome } from '../../core/outcome.ts';
import { shorten } from '../../core/text.ts';
import { waitAtMost } from '../../http/deadline.ts';
import { loadOptional } from '../optional.ts';
import type { VisitPlan } from '../plan.ts';
import type { WorkerMark } from './access.ts';

/** What a running crawl keeps in Redis for workers to find. It expires unless the coordinator renews it. */
export interface Announcement {
  /** A worker serves only crawls of its own version, so that every page is read in one way. */
  readonly version: string;
  readonly plan: VisitPlan;
  readonly userAgent: string | undefined;
  readonly cookies: boolean;
}

export interface VisitRequest {
  readonly url: string;
  readonly validators: KnownPage | undefined;
}

export interface VisitResult {
  readonly requestId: string;
  readonly outcome: Outcome;
  readonly worker: WorkerMark;
}

export const CRAWLS_KEY = 'sitemapsmith:crawls';
export const POLL_MS = 250;
const CONNECT_MS = 5000;

export function keysOf(crawlId: string): { prefix: string; announcement: string; workers: string } {
  // The braces put all keys of a crawl on one node of a cluster, which BullMQ's scripts need.
  const prefix = `sitemapsmith:{${crawlId}}`;
  return { prefix, announcement: `${prefix}:announcement`, workers: `${prefix}:workers` };
}

export interface RedisConnection {
  readonly redis: Redis | Cluster;
  /** The host and port, without the password. */
  readonly name: string;
  queue<Data>(crawlId: string, name: 'requests' | 'results'): Queue<Data>;
  consume<Data>(
    crawlId: string,
    name: 'requests' | 'results',
    concurrency: number,
    handle: (data: Data, id: string) => Promise<void>,
  ): Worker<Data>;
  /** Removes every key of a crawl. */
  sweep(crawlId: string): Promise<void>;
  /** Takes the error of a command. A lost connection is no refusal, since it is made again. */
  report(error: unknown): void;
  close(): void;
}

/** Fails at once when Redis is not there. Once connected, it reconnects for as long as it is open. */
export async function connectToRedis(
  url: string,
  onRefusal: (error: SitemapsmithError) => void,
): Promise<RedisConnection> {
  const [bullmq, ioredis] = await loadOptional(
    () => Promise.all([import('bullmq'), import('ioredis')]),
    '--redis',
    'bullmq ioredis',
  );
  const name = new URL(url).host;
  const { redis, close } = await openClient(ioredis, url, name);
  const options = (crawlId: string): { connection: Redis | Cluster; prefix: string } => ({
    connection: redis,
    prefix: keysOf(crawlId).prefix,
  });
  const report = (error: unknown): void => {
    const message = messageOf(error);
    if ((error as Error).name === 'ReplyError' && !/^(?:LOADING|TRYAGAIN|BUSY)/.test(message))
      onRefusal(new SitemapsmithError('no-redis', `Redis at ${name} refuses commands: ${shorten(message, 200)}`));
  };
  return {
    redis,
    name,
    report,
    queue: <Data>(crawlId: string, queue: string) =>
      new bullmq.Queue<Data>(queue, {
        ...options(crawlId),
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
        streams: { events: { maxLen: 100 } },
      }).on('error', report) as Queue<Data>,
    // A killed worker's requests go back to the queue once their locks run out.
    consume: (crawlId, queue, concurrency, handle) =>
      new bullmq.Worker(queue, (job) => handle(job.data, job.id as string), {
        ...options(crawlId),
        concurrency,
        lockDuration: 8000,
        stalledInterval: 2000,
        maxStalledCount: 1000,
      }).on('error', report),
    async sweep(crawlId) {
      for (const node of redis instanceof ioredis.Cluster ? redis.nodes('master') : [redis])
        for await (const keys of node.scanStream({ match: `${keysOf(crawlId).prefix}:*`, count: 1000 }))
          if (keys.length > 0) await redis.unlink(keys);
      await redis.srem(CRAWLS_KEY, crawlId);
    },
    close,
  };
}

async function openClient(
  ioredis: Pick<typeof import('ioredis'), 'Redis' | 'Cluster'>,
  url: string,
  name: string,
): Promise<Pick<RedisConnection, 'redis' | 'close'>> {
  let isOpen = false;
  let lastError = 'it does not answer';
  const retryStrategy = (): number | null => (isOpen ? POLL_MS : null);
  const noteError = (error: unknown): void => {
    lastError = messageOf(error) || 'the connection was refused';
  };
  const single = new ioredis.Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    disconnectTimeout: 100,
    retryStrategy,
  }).on('error', noteError);
  let redis: Redis | Cluster = single;
  const close = (): void => {
    isOpen = false;
    redis.disconnect();
  };
  const connect = async (): Promise<boolean> => {
    await single.connect();
    await single.ping();
    if (!(await single.info('cluster').catch(() => '')).includes('cluster_enabled:1')) return true;
    single.disconnect();
    const { host, port, username, password, tls } = single.options;
    const redisOptions = {
      username,
      password,
      tls: tls && clusterTls(Object(tls), host ?? ''),
      maxRetriesPerRequest: null,
    };
    redis = new ioredis.Cluster([{ host, port }], {
      lazyConnect: true,
      clusterRetryStrategy: retryStrategy,
      // By default a name is resolved first, and the certificate is then checked against the IP address.
      dnsLookup: (address, done) => done(null, address),
      redisOptions,
    }).on('error', noteError);
    await redis.connect();
    return true;
  };
  const connecting = connect().catch((error) => {
    if (error.name === 'ReplyError') noteError(error);
    return false;
  });
  isOpen = await pTimeout(connecting, { milliseconds: CONNECT_MS, fallback: () => false });
  if (isOpen) return { redis, close };
  close();
  throw new SitemapsmithError('no-redis', `Cannot reach Redis at ${name}: ${lastError}. Start it, or check --redis.`);
}

/** Nodes announce their IP addresses by default, so a certificate for the host that the user named is good for each. */
function clusterTls(given: ConnectionOptions, namedHost: string): ConnectionOptions {
  return {
    ...given,
    checkServerIdentity: (host, certificate) =>
      checkServerIdentity(host, certificate) && checkServerIdentity(namedHost, certificate),
  };
}

/** Closing waits for Redis, which may be gone. */
export function closeAll(
  ...queues: (Queue<never> | Queue<VisitRequest> | Queue<VisitResult> | Worker<VisitRequest> | Worker<VisitResult>)[]
): Promise<unknown> {
  return waitAtMost(2000, Promise.all(queues.map((queue) => queue.close(true))));
}
