import PQueue from 'p-queue';
import { type Clock, SYSTEM_CLOCK } from '../core/clock.ts';
import type { KnownPage, Outcome, Visit } from '../core/outcome.ts';
import type { Fetch } from './fetch.ts';
import { Overload, type Refusal } from './overload.ts';
import { checkPause, withRetries } from './retry.ts';
import { Spacing } from './spacing.ts';
import { Throttle } from './throttle.ts';

export interface Pace {
  readonly concurrency: number;
  /** The least time from the start of one request to the start of the next. */
  readonly intervalMs: number;
  readonly retries: number;
  readonly onPause: (ms: number) => void;
}

interface Try {
  readonly status: number;
  readonly startedAt: number;
  readonly refusal: Refusal | undefined;
}

/** What a host, or the proxy before it, answers when it has no worker free. */
const BUSY_STATUSES = [429, 502, 503, 504, 508, 509, 529];

/** The widest gap that each kind of refusal may bring about. */
const MOST_SPACING_MS = { 429: 2000, 503: 200 };

/** Wraps a `Visit` in the crawl's pace and retries. p-queue holds only the work that is running or about to; a retry waits outside it. */
export class Pacer {
  readonly #inner: Visit;
  readonly #pace: Pace;
  readonly #clock: Clock;
  readonly #queue: PQueue;
  readonly #throttle: Throttle;
  readonly #spacing = new Spacing();
  #overload = new Overload();
  #inFlight = 0;
  #notBefore: number;

  constructor(inner: Visit, pace: Pace, clock = SYSTEM_CLOCK) {
    this.#clock = clock;
    this.#inner = inner;
    this.#pace = pace;
    this.#throttle = new Throttle(pace.concurrency);
    this.#queue = new PQueue({ concurrency: this.#throttle.limit });
    // robots.txt has only just been requested.
    this.#notBefore = this.#clock.now() + pace.intervalMs;
  }

  /** The same pace for another kind of request, to be used once this one's are done. */
  for(inner: Visit): Pacer {
    const pacer = new Pacer(inner, this.#pace, this.#clock);
    pacer.#overload = this.#overload;
    return pacer;
  }

  /** Keeps the same gap before other requests than visits, such as those for sitemaps. */
  spaced(fetch: Fetch): Fetch {
    return async (url, request) => {
      await this.#turn(request.signal);
      return fetch(url, request);
    };
  }

  /** Resolves when another visit would start soon. */
  room(): Promise<void> {
    return this.#queue.onSizeLessThan(2);
  }

  visit(
    url: string,
    known: KnownPage | undefined,
    signal: AbortSignal,
    retries = this.#pace.retries,
  ): Promise<Outcome> {
    const earlier: Try[] = [];
    return withRetries(
      (tries) => this.#queue.add(() => this.#attempt(url, known, signal, earlier), { priority: tries }),
      (outcome) => (outcome.kind === 'unreachable' ? outcome : undefined),
      retries,
      signal,
      this.#clock,
    ).finally(() => {
      // Without a second try, nothing shows that the page is to blame.
      const { refusal } = earlier.at(-1) ?? {};
      if (refusal) this.#overload.settle(refusal, earlier.length === 1);
    });
  }

  /** Waits until a request may start, and returns that time. */
  async #turn(signal: AbortSignal): Promise<number> {
    signal.throwIfAborted();
    while (this.#clock.now() < this.#notBefore) await this.#clock.wait(this.#notBefore - this.#clock.now(), signal);
    const startedAt = this.#clock.now();
    this.#notBefore = startedAt + Math.max(this.#pace.intervalMs, this.#spacing.ms);
    return startedAt;
  }

  async #attempt(url: string, known: KnownPage | undefined, signal: AbortSignal, earlier: Try[]): Promise<Outcome> {
    const startedAt = await this.#turn(signal);
    const { epoch } = this.#throttle;
    const inFlight = ++this.#inFlight;
    const outcome = await this.#inner(url, known, signal).finally(() => this.#inFlight--);
    if (outcome.retryAfterMs) this.#pause(outcome.retryAfterMs);
    else this.#space(outcome, startedAt, earlier);
    const refusal = this.#weighLoad(outcome, inFlight, earlier.at(-1)?.refusal);
    earlier.push({ status: outcome.retryAfterMs ? 0 : outcome.status, startedAt, refusal });
    this.#throttle.record(epoch, outcome.kind === 'unreachable' ? undefined : outcome.responseMs);
    this.#throttle.keepUnder(this.#overload.ceiling);
    if (this.#queue.concurrency !== this.#throttle.limit) this.#queue.concurrency = this.#throttle.limit;
    return outcome;
  }

  /** Returns a refusal if the host was too busy for this try. `before` is the same for the previous try. */
  #weighLoad({ kind, status, cause }: Outcome, inFlight: number, before: Refusal | undefined): Refusal | undefined {
    const isFailure = kind === 'unreachable';
    if (before) this.#overload.settle(before, !isFailure);
    if (!isFailure) this.#overload.noteAnswer(inFlight);
    const isBusy = isFailure && (BUSY_STATUSES.includes(status) || cause === 'refused' || cause === 'network');
    return isBusy ? this.#overload.noteRefusal(inFlight) : undefined;
  }

  /** nginx limits rates with 503, but a broken page answers that too. So a 503 widens the gap only if its retry succeeds. */
  #space({ kind, status, cause }: Outcome, startedAt: number, [first]: readonly Try[]): void {
    if ((status === 429 || status === 430 || cause === 'challenge') && !first)
      this.#spacing.widen(startedAt, this.#clock.now(), MOST_SPACING_MS[429]);
    if (kind === 'unreachable') return;
    this.#spacing.narrow();
    if (first?.status === 503) this.#spacing.widen(first.startedAt, this.#clock.now(), MOST_SPACING_MS[503]);
  }

  #pause(ms: number): void {
    checkPause(ms);
    const until = this.#clock.now() + ms;
    if (until > this.#notBefore + 1000) this.#pace.onPause(ms);
    this.#notBefore = Math.max(this.#notBefore, until);
  }
}
