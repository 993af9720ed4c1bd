// `--ping`: tells a monitor when a job starts, and how it ends.
import { type Call, withCall } from '../core/call.ts';
import type { ApiAnswer } from '../notify/notifier.ts';
import type { SendingSettings } from '../options/commands.ts';
import { deliver } from './deliver.ts';

/** A monitor that is down delays the job by no more than this, retries included. */
const PING_LIMIT_MS = 10_000;

type Ping = 'start' | 'success' | 'failure';

/** The convention of healthchecks.io, which most monitors follow. */
const ENDINGS: Readonly<Record<Ping, string>> = { start: '/start', success: '', failure: '/fail' };
/** Monitors that read a query instead. They are not sent a ping that has none. */
const QUERY_MONITORS: readonly {
  readonly name: string;
  readonly path: RegExp;
  readonly queries: Partial<Record<Ping, Record<string, string>>>;
}[] = [
  {
    name: 'Uptime Kuma',
    path: /\/api\/push\/[^/]+\/?$/,
    queries: { success: { status: 'up' }, failure: { status: 'down', msg: 'Failed' } },
  },
];

function urlOfPing(address: string, ping: Ping): URL | undefined {
  const url = new URL(address);
  const monitor = QUERY_MONITORS.find(({ path }) => path.test(url.pathname));
  if (monitor) {
    const query = monitor.queries[ping];
    if (!query) return undefined;
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  } else if (ENDINGS[ping]) url.pathname = url.pathname.replace(/\/+$/, '') + ENDINGS[ping];
  return url;
}

/** healthchecks.io answers with status 200 even where it ignores a ping. */
function refusalIn({ text, json }: ApiAnswer): string | undefined {
  const ignored = /^OK \((?:not found|rate limited)\)/.exec(text)?.[0];
  if (ignored) return `it answered "${ignored}"`;
  return json.ok === false ? 'it answered with a refusal' : undefined;
}

/** One check, which several sites may share. It hears of success only while the last run of each was good. */
export class Monitor {
  readonly #url: string;
  readonly #runsInJob: number;
  readonly #failing = new Set<object>();
  #started = 0;
  #ended = 0;

  /** Of every `runsInJob` runs, the first reports the start and the last the end. */
  constructor(url: string, runsInJob = 1) {
    this.#url = url;
    this.#runsInJob = runsInJob;
  }

  async start(settings: SendingSettings, { signal, warn }: Call): Promise<void> {
    if (this.#started++ % this.#runsInJob === 0) await this.#ping('start', settings, { signal, warn });
  }

  /** A site is known by its `settings`. An interrupted run ends the job, and is still reported. */
  async end(ok: boolean, settings: SendingSettings, { signal, warn }: Call): Promise<void> {
    if (ok) this.#failing.delete(settings);
    else this.#failing.add(settings);
    if (++this.#ended % this.#runsInJob === 0 || (signal.aborted && !ok))
      await this.#ping(this.#failing.size > 0 ? 'failure' : 'success', settings, { warn });
  }

  /** The path is the check's secret, so a failure names only the origin. */
  async #ping(ping: Ping, settings: SendingSettings, outer: Pick<Call, 'warn'> & Partial<Call>): Promise<void> {
    const url = urlOfPing(this.#url, ping);
    if (!url) return;
    const problem = await withCall({ signal: outer.signal }, ({ signal, abort }) => {
      const timer = setTimeout(abort, PING_LIMIT_MS, new Error(`it took none within ${PING_LIMIT_MS / 1000}s`));
      const timeout = Math.min(settings.timeout, PING_LIMIT_MS);
      return deliver(url.href, { signal, refusalIn }, { ...settings, timeout }).finally(() => clearTimeout(timer));
    });
    if (problem && !outer.signal?.aborted)
      outer.warn('ping-failed', `The monitor at ${url.origin} did not take a ping: ${problem}.`);
  }
}
