// `--revisit`: chooses which known URLs a run asks for. It carries the others over as they were.

import { Column } from '../store/column.ts';
import type { UrlHistory, UrlNews, UrlRecord } from '../store/revisits.ts';

/** robots.txt, the made-up URL and the start page. */
const FIXED_REQUESTS = 3;
/** The rate of change that a page is given although none was seen. */
const UNSEEN_CHANGE_RATE = 0.02;
/** A page that has led to a new page is watched for about ten runs. */
const MIN_LEAD_RATE = 0.02;
/** Pages that only look like listings may take this share of the requests that are free. */
const LISTINGS_SHARE = 0.5;

export interface CarriedOver {
  readonly urls: number;
  /** The longest that one of them has waited: in runs, and since when. Null when none was carried over. */
  readonly oldest: { readonly runs: number; readonly askedAt: string } | null;
}

export class Revisit {
  readonly #waited = new Column();
  readonly #askedAtSeconds = new Column();
  readonly #mayCarry = new Column();
  #carried = 0;
  #oldest = 0;

  /** `lastRunMs` is the time of the run that `known` comes from. */
  constructor(known: Iterable<UrlHistory>, percent: number, lastRunMs: number) {
    const longestWait = Math.floor(200 / percent);
    const [ids, urgent, leads, listings] = [[], [], [], []] as [number[], number[], number[], UrlHistory[]];
    const chance = new Column();
    for (const page of known) {
      const { id, waited, changeRate } = page;
      ids.push(id);
      this.#mayCarry.set(id, 1);
      this.#waited.set(id, waited);
      this.#askedAtSeconds.set(id, (page.askedAt ?? lastRunMs) / 1000 - 2 ** 31);
      chance.set(id, 1000 * Math.max(changeRate, UNSEEN_CHANGE_RATE) * (waited + 1));
      if (waited + 1 >= longestWait) urgent.push(id);
      else if (page.leadRate >= MIN_LEAD_RATE || page.isUnreachable || page.isInDoubt) leads.push(id);
      else if (page.children >= 2) listings.push(page);
    }

    let left = Math.floor((ids.length * percent) / 100) - FIXED_REQUESTS;
    const ask = (candidates: readonly number[], most: number): void => {
      const chosen = candidates.filter((id) => this.#mayCarry.get(id)).slice(0, Math.max(0, most));
      for (const id of chosen) this.#mayCarry.set(id, 0);
      left -= chosen.length;
    };
    // About half of the requests go round all pages, the longest waiting first, so that none becomes urgent.
    ask(urgent, urgent.length);
    ask(
      ids.sort((a, b) => this.#waited.get(b) - this.#waited.get(a)),
      Math.ceil(ids.length / longestWait) - urgent.length,
    );
    ask(leads, left);
    listings.sort((a, b) => a.depth - b.depth || b.children - a.children);
    ask(
      listings.map(({ id }) => id),
      Math.ceil(left * LISTINGS_SHARE),
    );
    ask(
      ids.sort((a, b) => chance.get(b) - chance.get(a)),
      left,
    );
  }

  /** For a URL that must be asked for whatever the plan says. */
  insistOn(id: number): void {
    this.#mayCarry.set(id, 0);
  }

  carries(id: number): boolean {
    return this.#mayCarry.get(id) === 1;
  }

  /** Called once for each URL that was carried over. */
  noteCarried(id: number): void {
    if (this.#carried++ === 0 || this.#waited.get(id) > this.#waited.get(this.#oldest)) this.#oldest = id;
  }

  summary(): CarriedOver {
    const askedAt = new Date((this.#askedAtSeconds.get(this.#oldest) + 2 ** 31) * 1000).toISOString();
    return {
      urls: this.#carried,
      oldest: this.#carried > 0 ? { runs: this.#waited.get(this.#oldest) + 1, askedAt } : null,
    };
  }
}

/** A URL's record after one more run. Each visit counts half for the rate of change, and a fifth for that of new pages, which are rarer. */
export function nextRecord(record: UrlRecord, news: UrlNews, runMs: number, lastRunMs: number): UrlRecord {
  if (news.isCarried) return { ...record, waited: record.waited + 1, askedAt: record.askedAt ?? lastRunMs };
  return {
    waited: 0,
    askedAt: runMs,
    changeRate: record.changeRate / 2 + Number(news.hasChanged) / 2,
    leadRate: record.leadRate * 0.8 + Number(news.ledToNewPage) * 0.2,
  };
}
