// `--ping`, by the convention of healthchecks.io: <url>/start, and then <url> or <url>/fail.
import { type Call, withCall } from '../core/call.ts';
import type { SendingSettings } from '../options/commands.ts';
import { deliver } from './deliver.ts';

/** A monitor that is down delays the job by no more than this, retries included. */
const PING_LIMIT_MS = 10_000;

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
    if (this.#started++ % this.#runsInJob === 0) await this.#ping('/start', settings, { signal, warn });
  }

  /** A site is known by its `settings`. An interrupted run ends the job, and is still reported. */
  async end(ok: boolean, settings: SendingSettings, { signal, warn }: Call): Promise<void> {
    if (ok) this.#failing.delete(settings);
    else this.#failing.add(settings);
    if (++this.#ended % this.#runsInJob === 0 || (signal.aborted && !ok))
      await this.#ping(this.#failing.size > 0 ? '/fail' : '', settings, { warn });
  }

  /** The path is the check's secret, so a failure names only the origin. */
  async #ping(ending: string, settings: SendingSettings, outer: Pick<Call, 'warn'> & Partial<Call>): Promise<void> {
    const url = new URL(this.#url);
    if (ending) url.pathname = url.pathname.replace(/\/+$/, '') + ending;
    const problem = await withCall({ signal: outer.signal }, ({ signal, abort }) => {
      const timer = setTimeout(abort, PING_LIMIT_MS, new Error(`it took none within ${PING_LIMIT_MS / 1000}s`));
      const timeout = Math.min(settings.timeout, PING_LIMIT_MS);
      return deliver(url.href, { signal }, { ...settings, timeout }).finally(() => clearTimeout(timer));
    });
    if (problem && !outer.signal?.aborted)
      outer.warn('ping-failed', `The monitor at ${url.origin} did not take a ping: ${problem}.`);
  }
}
