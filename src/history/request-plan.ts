// Which of the known URLs a run requests. The others are carried over, which means that they keep their visit from the
// previous run. `idle-groups.ts` and `revisit.ts` make the choices, and a URL that has not been seen is always requested.

import { Column } from '../store/column.ts';

/**
 * What the run does with a known URL. It is carried over if it is `idle`, or `notSampled` by `--revisit`. It is requested
 * if it is `inTurn`, is `likelyNews` or was `insisted` on, and also if no choice was made for it.
 */
export const CHOICE = { idle: 1, notSampled: 2, inTurn: 3, likelyNews: 4, insisted: 5 } as const;
export type Choice = (typeof CHOICE)[keyof typeof CHOICE];

export class RequestPlan {
  /** The share of the known URLs that the run may request. It is below 100 only while `--revisit` takes a sample. */
  percent = 100;
  /** The ids in each group that the previous run found to be idle. */
  idleGroups: readonly number[][] = [];
  #choices = new Column();

  get isSample(): boolean {
    return this.percent < 100;
  }

  choose(id: number, choice: Choice): void {
    this.#choices.set(id, choice);
  }

  choiceFor(id: number): Choice | undefined {
    return (this.#choices.get(id) as Choice) || undefined;
  }

  idsWith(choice: Choice): number[] {
    return [...this.#choices.idsWith(choice)];
  }

  carries(id: number): boolean {
    const choice = this.#choices.get(id);
    return choice === CHOICE.idle || choice === CHOICE.notSampled;
  }

  /** For a URL that must be requested whatever was chosen. */
  insistOn(id: number): void {
    if (this.carries(id)) this.choose(id, CHOICE.insisted);
  }

  /** Drops every choice, so that all URLs are requested. */
  askForAll(): void {
    this.percent = 100;
    this.#choices = new Column();
  }
}

/**
 * Sorts ids so that the URL that has waited longest comes first. Pages of one section have neighbouring ids, so ties are
 * broken by a hash of the id, which makes the first few a fair sample of all.
 */
export function sortByTurn(ids: number[], waited: Column): number[] {
  const scattered = (id: number): number => Math.imul(id, 0x9e3779b9);
  return ids.sort((a, b) => waited.get(b) - waited.get(a) || scattered(a) - scattered(b));
}
