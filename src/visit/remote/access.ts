// Notices a worker that is shut out of the site while others are let in. Credentials never pass through Redis, so all
// that is known is who has some, and what each worker gets.
import type { Outcome } from '../../core/outcome.ts';
import { count } from '../../core/text.ts';
import type { Warning } from '../../core/warnings.ts';

export interface WorkerMark {
  readonly name: string;
  readonly hasCredentials: boolean;
}

interface Tally extends WorkerMark {
  pages: number;
  refusals: number;
}

const REFUSALS = [302, 303, 307, 401, 403];
/** Fewer may be chance. */
const MANY_REFUSALS = 3;

export class WorkerAccess {
  readonly #tallies = new Map<string, Tally>();
  readonly #crawlHasCredentials: boolean;

  constructor(crawlHasCredentials: boolean) {
    this.#crawlHasCredentials = crawlHasCredentials;
  }

  /** Returns the outcome. A refusal that says more about the worker than the page becomes a failure, which is tried again. */
  note(worker: WorkerMark, outcome: Outcome): Outcome {
    const tally = this.#tallies.get(worker.name) ?? { ...worker, pages: 0, refusals: 0 };
    this.#tallies.set(worker.name, tally);
    if (outcome.status === 200 || outcome.status === 304) tally.pages++;
    if (!REFUSALS.includes(outcome.status)) return outcome;
    tally.refusals++;
    if (tally.pages > 0 || !this.#isShutOut(tally)) return outcome;
    return {
      kind: 'unreachable',
      status: outcome.status,
      responseMs: outcome.responseMs,
      detail: `a worker without the right credentials got ${outcome.status}`,
    };
  }

  warnings(): Warning[] {
    const shutOut = [...this.#tallies.values()].filter((tally) => this.#isShutOut(tally));
    if (shutOut.length === 0) return [];
    const message = `${count(shutOut.length, 'worker')} lacked the credentials of the others, so pages may be missing. Give every worker the same --auth and --header, and crawl again with --fresh.`;
    return [{ code: 'worker-credentials', message }];
  }

  #isShutOut({ hasCredentials, pages, refusals }: Tally): boolean {
    const others = [...this.#tallies.values()];
    if (!hasCredentials && others.some((other) => other.hasCredentials)) return true;
    if (!hasCredentials && this.#crawlHasCredentials && refusals > 0) return true;
    return pages === 0 && refusals >= MANY_REFUSALS && others.some((other) => other.pages > 0);
  }
}
