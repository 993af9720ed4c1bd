import type { Trap } from '../../../core/model.ts';
import type { Content } from '../../../core/outcome.ts';
import { withoutQueryValues } from '../../../url/shape.ts';

const MIN_URLS = 1000;
const MAX_DISTINCT = 20;
const MAX_KINDS = 50_000;

/** Finds queries whose values change nothing, such as a token that is new on every page. Many such URLs give only a few different pages. */
export class IdleQueries {
  readonly #kinds = new Map<string, { urls: number; pages: Set<string> }>();

  /** Takes a path with its query. */
  note(url: string, { fingerprint, textHash }: Content): void {
    if (!url.includes('=') || textHash === 0) return;
    const kind = this.#kinds.get(withoutQueryValues(url)) ?? { urls: 0, pages: new Set() };
    if (this.#kinds.size < MAX_KINDS) this.#kinds.set(withoutQueryValues(url), kind);
    kind.urls++;
    if (kind.pages.size <= MAX_DISTINCT) kind.pages.add(fingerprint + textHash);
  }

  trapOf(url: string): Trap | undefined {
    const kind = url.includes('=') ? this.#kinds.get(withoutQueryValues(url)) : undefined;
    if (!kind || kind.urls <= MIN_URLS || kind.pages.size > MAX_DISTINCT) return undefined;
    return { kind: 'idle-query', pattern: withoutQueryValues(url) };
  }
}
