// The provider of `Visit` that leaves the work to workers. Delivery may repeat or get lost; each order is answered once.
import { hash, randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { SitemapsmithError } from '../../errors.ts';
import type { Outcome, Visit, Warn } from '../../model.ts';
import { VERSION } from '../../package.ts';
import { briefly, untilAborted } from '../deadline.ts';
import type { Visitor } from '../plan.ts';
import { CRAWLS_KEY, closeAll, type Delivery, keysOf, linkTo, type Order, type Posting } from './redis.ts';

interface Open {
  readonly order: Order;
  sentAt: number;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
}

interface Coordination {
  /** Names the job among those of this machine, so that a resumed crawl can clear what its killed self left. */
  readonly job: string;
  readonly concurrency: number;
  readonly warn: Warn;
  readonly giveUpMs?: number;
}

const BEAT_MS = 1000;
/** Long enough to outlast a coordinator that is busy settling a large crawl. */
const POSTING_TTL_MS = 60_000;
const RESEND_MS = 5000;
const SPEAK_UP_MS = 4000;

export async function remoteVisitor(
  url: string,
  posting: Omit<Posting, 'version'>,
  { job, concurrency, warn, giveUpMs = 120_000 }: Coordination,
): Promise<Visitor> {
  const link = await linkTo(url);
  const { redis } = link;
  const owner = hash('sha1', `${hostname()} ${job}`).slice(0, 12);
  const id = `${owner}-${randomBytes(4).toString('hex')}`;
  const keys = keysOf(id);
  const orders = link.queue<Order>(id, 'orders');
  const open = new Map<string, Open>();
  let serial = 0;
  let heard = { beats: '', at: performance.now() };

  const deliveries = link.consume<Delivery>(
    id,
    'deliveries',
    Math.min(concurrency, 64),
    async ({ orderId, outcome }) => {
      heard.at = performance.now();
      open.get(orderId)?.resolve(outcome);
    },
  );

  /** An order that is still in Redis is not added twice, so sending again mends any loss, a restart of Redis included. */
  function send(orderId: string, entry: Open): void {
    entry.sentAt = performance.now();
    orders.add('visit', entry.order, { jobId: orderId }).catch(() => {});
  }

  async function post(): Promise<void> {
    if ((await redis.pexpire(keys.posting, POSTING_TTL_MS)) === 0)
      await redis.set(keys.posting, JSON.stringify({ ...posting, version: VERSION }), 'PX', POSTING_TTL_MS);
    await redis.sadd(CRAWLS_KEY, id);
    // Workers count their beats instead of writing times, so no clocks need to agree.
    const beats = (await redis.hvals(keys.workers)).join();
    if (beats !== '' && beats !== heard.beats) heard = { beats, at: performance.now() };
  }

  function beat(): void {
    const isConnected = redis.status === 'ready';
    const now = performance.now();
    if (isConnected) post().catch(() => {});
    for (const [orderId, entry] of open) if (isConnected && now - entry.sentAt > RESEND_MS) send(orderId, entry);
    if (open.size === 0) heard.at = now;
    const [code, problem, next] = isConnected
      ? [
          'no-worker',
          `No worker is serving this crawl on ${link.name}.`,
          'Start one of the same version with "sitemapsmith worker --redis <url>".',
        ]
      : ['no-redis', `The connection to Redis at ${link.name} is lost.`, 'Start it again.'];
    if (now - heard.at > SPEAK_UP_MS) warn(code, `${problem} ${next} Waiting up to ${giveUpMs / 1000}s.`);
    if (now - heard.at > giveUpMs)
      for (const { reject } of open.values())
        reject(new SitemapsmithError(code, `${problem} ${next} The crawl resumes when it is run again.`));
  }

  const clearOwn = async (): Promise<void> => {
    for (const other of await redis.smembers(CRAWLS_KEY))
      if (other.startsWith(owner) && other !== id) await link.sweep(other);
  };
  await briefly(5000, clearOwn().then(post));
  const timer = setInterval(beat, BEAT_MS);

  const visit: Visit = (lead, validators, signal) => {
    const orderId = `v${serial++}`;
    const answered = new Promise<Outcome>((resolve, reject) => {
      const entry = { order: { lead, validators }, sentAt: 0, resolve, reject };
      open.set(orderId, entry);
      send(orderId, entry);
    });
    return untilAborted(answered, signal).finally(() => open.delete(orderId));
  };

  async function withdraw(): Promise<void> {
    await redis.del(keys.posting);
    await closeAll(deliveries, orders);
    // Workers make keys for as long as they listen. One that was killed never takes its name off.
    for (let turn = 0; turn < 40 && (await redis.hlen(keys.workers)) > 0; turn++) await sleep(50);
    await link.sweep(id);
  }

  return {
    visit,
    async close() {
      clearInterval(timer);
      await briefly(6000, redis.status === 'ready' ? withdraw() : closeAll(deliveries, orders));
      link.close();
    },
  };
}
