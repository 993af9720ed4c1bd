// Tells whether listed pages have become one and the same thing: one redirect target, redirects whose targets turn out to
// be one page, or the same words apart from a request id.

import { MAX_REDIRECT_HOPS } from '../core/model.ts';
import type { Outcome } from '../core/outcome.ts';
import { redirectTargetOf } from '../core/outcome.ts';
import { decodeSegment } from '../url/escapes.ts';
import { originOf, pathOf } from '../url/normalise.ts';
import type { Wording } from './request-id.ts';
import { fitsWording, sharedWording, splitWords } from './request-id.ts';

/** Requests a URL once more, and stores nothing. A failure is retried only if `isRetried`. */
export type AskAgain = (url: string, isRetried?: boolean) => Promise<Outcome>;

/** How the run's answers are reached. */
export interface AnswerSource {
  /** What a URL has answered in this run. Undefined if it has not been requested. */
  stored(url: string): Outcome | undefined;
  readonly askAgain: AskAgain;
}

/** How many kinds of page a run requests twice to look for a request id. */
const MAX_SECOND_REQUESTS = 3;

/** Whether a listed page now redirects, has other words or is no HTML, and so may have been replaced. */
export function mayBeReplaced(url: string, now: Outcome, before: Outcome): boolean {
  if (redirectTargetOf(url, now) !== undefined) return true;
  if (now.kind === 'not-html') return before.kind === 'page';
  const [words, old] = [now.content, before.content];
  // Pages that have changed only in their numbers, such as their prices, are what they were.
  return now.kind === 'page' && words?.fingerprint !== old?.fingerprint && (words?.gist !== old?.gist || !words?.gist);
}

export class Sameness {
  readonly #source: AnswerSource;
  readonly #wordings: Wording[] = [];
  /** The lengths, in words, of the pages that were requested twice. */
  readonly #tried = new Set<number>();

  constructor(source: AnswerSource) {
    this.#source = source;
  }

  /** Where `fewest` or more of these pages are nearly the same, requests one again to see if only a request id sets them apart. */
  async findRequestIds(urls: Iterable<string>, fewest: number): Promise<void> {
    const byLength = new Map<number, { last: string[]; alike: number; example: string }>();
    for (const url of urls) {
      const { end, outcome } = this.#follow(url);
      const words = wordsOf(outcome, url, end);
      const kind = byLength.get(words.length) ?? { last: [], alike: 1, example: url };
      if (sharedWording(kind.last, words)) Object.assign(kind, { alike: kind.alike + 1, example: url });
      byLength.set(words.length, Object.assign(kind, { last: words }));
    }
    for (const [length, { alike, example }] of [...byLength].sort((a, b) => b[1].alike - a[1].alike)) {
      if (alike < fewest || this.#tried.has(length) || this.#tried.size >= MAX_SECOND_REQUESTS) continue;
      this.#tried.add(length);
      const { end, outcome } = this.#follow(example);
      const wording = sharedWording(
        wordsOf(outcome, example, end),
        wordsOf(await this.#source.askAgain(end), example, end),
      );
      if (wording) this.#wordings.push(wording);
    }
  }

  /** `key` is equal for URLs that are one and the same thing. `end` is where the URL's redirects end. */
  thingAt(url: string): { key: string; end: string } {
    const { end, outcome, status } = this.#follow(url);
    if (!outcome?.content) return { end, key: end === url ? `${outcome?.mediaType}` : addressOf(url, end, status) };
    const words = wordsOf(outcome, url, end);
    const wording = this.#wordings.find((known) => fitsWording(words, known));
    if (wording) return { end, key: wording.join(' ') };
    return { end, key: hasWayBack(url, end) && words.length > 0 ? words.join(' ') : outcome.content.fingerprint };
  }

  /** `status` is that of the last redirect. */
  #follow(url: string): { end: string; outcome: Outcome | undefined; status: number } {
    let [end, outcome, status] = [url, this.#source.stored(url), 0];
    for (let hops = 0; outcome && hops < MAX_REDIRECT_HOPS; hops++) {
      const target = redirectTargetOf(end, outcome);
      if (target === undefined) break;
      [end, status, outcome] = [target, outcome.status, this.#source.stored(target)];
    }
    return { end, outcome, status };
  }
}

/** A sign-in page is told in its query where the visitor came from. */
function hasWayBack(url: string, target: string): boolean {
  return target !== url && decodeSegment(target.split(/\?(.*)/)[1] ?? '').includes(decodeSegment(pathOf(url)));
}

/** The words of the page at `end`, without the way back to `url` if it prints that. */
function wordsOf(outcome: Outcome | undefined, url: string, end: string): string[] {
  const words = splitWords(outcome?.content?.shortText ?? '');
  return hasWayBack(url, end)
    ? words.filter((word) => !decodeSegment(word).includes(decodeSegment(pathOf(url))))
    : words;
}

/**
 * What counts of a redirect's target while nothing is known of its content. Only a move for good is trusted to differ from
 * the next by its query, or by its path on another host.
 */
export function addressOf(url: string, target: string, status: number): string {
  if ((status === 301 || status === 308) && !hasWayBack(url, target)) return target;
  return originOf(target) === originOf(url) ? (target.split('?', 1)[0] as string) : originOf(target);
}
