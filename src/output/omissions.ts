import { grouped } from '../core/text.ts';
import type { Warn, WarningCode } from '../core/warnings.ts';

/** Gathers the items that were left out of entries, for one warning a kind. */
export class Omissions {
  readonly #kinds = new Map<string, { code: WarningCode; times: number; url: string }>();

  /** `fitted` is an item, or a text that says what it lacks. Returns the item, or notes the lack and returns an empty list. */
  keep<T extends object>(fitted: T | string, code: WarningCode, url: string): T | [] {
    if (typeof fitted !== 'string') return fitted;
    const kind = this.#kinds.get(fitted) ?? { code, times: 0, url };
    kind.times++;
    if (this.#kinds.size < 20) this.#kinds.set(fitted, kind);
    return [];
  }

  report(warn: Warn): void {
    for (const [lack, { code, times, url }] of this.#kinds)
      warn(code, `Left out ${lack}, ${times === 1 ? '' : `${grouped(times)} times, first `}on ${url}.`);
  }
}
