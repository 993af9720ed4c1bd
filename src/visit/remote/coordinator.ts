// The provider of `Visit` that leaves the work to workers. A message may repeat or get lost; each request is answered once.

import { hash, randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { SitemapsmithError } from '../../core/errors.ts';
import type { Outcome, Visit } from '../../core/outcome.ts';
import type { Warn } from '../../core/warnings.ts';
import { VERSION } from '../../files/package.ts';
import { untilAborted, waitAtMost } from '../../http/deadline.ts';
import type { Visitor } from '../plan.ts';
import { WorkerAccess } from './access.ts';
import {
  type Announcement,
  CRAWLS_KEY,
  closeAll,
  connectToRedis,
  keysOf,
  type VisitRequest,
  type VisitResult,
} from './redis.ts';

interface Open {
  readonly request: VisitRequest;
  sentAt: number;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
}

interface Coordination {
  /** Names the job among those of this machine, so that a resumed crawl can clear what its killed self left. */
  readonly job: string;
  readonly hasCredentials: boolean;
  readonly concurrency: number;
  readonly warn: Warn;
  readonly giveUpMs?: number;
}

const BEAT_MS = 1000;
/** Long enough to outlast a coordinator that is busy settling a large crawl. */
const ANNOUNCEMENT_TTL_MS = 60_000;
const RESEND_MS = 5000;
const SPEAK_UP_MS = 4000;

export async function remoteVisitor(
  url: string,
  announcement: Omit<Announcement, 'version'>,
  { job, hasCredentials, concurrency, warn, giveUpMs = 120_000 }: Coordination,
): Promise<Visitor> {
  const open = new Map<string, Open>();
  let refusal: SitemapsmithError | undefined;
  const connection = await connectToRedis(url, (error) => {
    refusal ??= error;
    for (const { reject } of open.values()) reject(error);
  });
  const access = new WorkerAccess(hasCredentials);
  const { redis } = connection;
  const owner = hash('sha1', `${hostname()} ${job}`).slice(0, 12);
  const id = `${owner}-${randomBytes(4).toString('hex')}`;
  const keys = keysOf(id);
  const requests = connection.queue<VisitRequest>(id, 'requests');
  let serial = 0;
  let heard = { beats: '', at: performance.now() };

  const results = connection.consume<VisitResult>(
    id,
    'results',
    Math.min(concurrency, 64),
    async ({ requestId, outcome, worker }) => {
      heard.at = performance.now();
      open.get(requestId)?.resolve(access.note(worker, outcome));
    },
  );

  /** A request that is still in Redis is not added twice, so sending again fixes any loss, a restart of Redis included. */
  function send(requestId: string, entry: Open): void {
    entry.sentAt = performance.now();
    requests.add('visit', entry.request, { jobId: requestId }).catch(connection.report);
  }

  async function post(): Promise<void> {
    if ((await redis.pexpire(keys.announcement, ANNOUNCEMENT_TTL_MS)) === 0)
      await redis.set(
        keys.announcement,
        JSON.stringify({ ...announcement, version: VERSION }),
        'PX',
        ANNOUNCEMENT_TTL_MS,
      );
    await redis.sadd(CRAWLS_KEY, id);
    // Workers count their beats instead of writing times, so no clocks need to agree.
    const beats = (await redis.hvals(keys.workers)).join();
    if (beats !== '' && beats !== heard.beats) heard = { beats, at: performance.now() };
  }

  function beat(): void {
    const isConnected = redis.status === 'ready';
    const now = performance.now();
    if (isConnected) post().catch(connection.report);
    for (const [requestId, entry] of open) if (isConnected && now - entry.sentAt > RESEND_MS) send(requestId, entry);
    if (open.size === 0) heard.at = now;
    const [code, problem, next] = isConnected
      ? [
          'no-worker' as const,
          `No worker is serving this crawl on ${connection.name}.`,
          'Start one of the same version with "sitemapsmith worker --redis <url>".',
        ]
      : ['no-redis' as const, `The connection to Redis at ${connection.name} is lost.`, 'Start it again.'];
    if (now - heard.at > SPEAK_UP_MS) warn(code, `${problem} ${next} Waiting up to ${giveUpMs / 1000}s.`);
    if (now - heard.at > giveUpMs)
      for (const { reject } of open.values())
        reject(new SitemapsmithError(code, `${problem} ${next} The crawl resumes when it is run again.`));
  }

  const clearOwn = async (): Promise<void> => {
    for (const other of await redis.smembers(CRAWLS_KEY))
      if (other.startsWith(owner) && other !== id) await connection.sweep(other);
  };
  await waitAtMost(5000, clearOwn().then(post).catch(connection.report));
  const timer = setInterval(beat, BEAT_MS);

  const visit: Visit = (url, validators, signal) => {
    const requestId = `v${serial++}`;
    const answered = new Promise<Outcome>((resolve, reject) => {
      const entry = { request: { url, validators }, sentAt: 0, resolve, reject };
      if (refusal) throw refusal;
      open.set(requestId, entry);
      send(requestId, entry);
    });
    return untilAborted(answered, signal).finally(() => open.delete(requestId));
  };

  async function withdraw(): Promise<void> {
    await redis.del(keys.announcement);
    await closeAll(results, requests);
    // Workers make keys for as long as they listen. One that was killed never takes its name off.
    for (let turn = 0; turn < 40 && (await redis.hlen(keys.workers)) > 0; turn++) await sleep(50);
    await connection.sweep(id);
  }

  return {
    visit,
    async close() {
      clearInterval(timer);
      for (const { code, message } of access.warnings()) warn(code, message);
      await waitAtMost(6000, redis.status === 'ready' ? withdraw() : closeAll(results, requests));
      connection.close();
    },
  };
}
