// Tells whether many answers are one and the same thing: one redirect target, redirects whose targets turn out to be one page,
// or the same text apart from a request id. The watch for an outage and the doubt about listed pages both ask here.

import { crc32 } from 'node:zlib';
import { MAX_REDIRECT_HOPS } from '../core/model.ts';
import { hasFailed, type Outcome, redirectTargetOf } from '../core/outcome.ts';
import { titleHashOf } from '../extract/facts/words.ts';
import { decodeSegment } from '../url/escapes.ts';
import { originOf, pathOf } from '../url/normalise.ts';

/**
 * It takes this many listed pages with the same answer to put them in doubt. A smaller group is taken for a change that
 * the owner meant.
 */
export const FEWEST_ALIKE = 10;
/**
 * The most pages that a run requests a second time to look for a request id. It tries one page for each length of text.
 */
const MAX_SECOND_REQUESTS = 10;
/** A request id may hold punctuation, so a text is split only at spaces. Each Chinese or Japanese character stands alone. */
const TOKEN = /[\u3000-\u9fff\uff00-\uffef]|[^\s\u3000-\u9fff\uff00-\uffef]+/g;

/** Requests a URL once more, and stores nothing. A failure is retried only if `isRetried`. */
export type AskAgain = (url: string, isRetried?: boolean) => Promise<Outcome>;

/** How the run's answers are reached. */
export interface AnswerSource {
  /** What a URL has answered in this run. Undefined if it has not been requested. */
  stored(url: string): Outcome | undefined;
  readonly askAgain: AskAgain;
}

/**
 * The `outcome` at `end`, which is where the redirects from `url` stop. `status` is that of the last redirect, or 0 if
 * there was none.
 */
export interface FinalAnswer {
  readonly url: string;
  readonly end: string;
  readonly status: number;
  readonly outcome: Outcome | undefined;
}

/** The tokens of a text, with null in the place of each request id. */
type Template = readonly (string | null)[];

/**
 * Two numbers that are likely to be equal in the answers of a wall, which is a sign-in, maintenance or error page
 * served in place of the real pages. For a page they are hashes of its title and of its text, both without numbers.
 * Both are needed, because some sites have one title for all pages, and some walls have other text each time. 0 means
 * no mark. Equal marks do not prove a wall, since the pages of a catalogue can share them too.
 */
export type Marks = readonly [title: number, text: number];

export const [FAILED, NOT_FOUND, PLAIN_TEXT] = [1, 2, 3];

export function isPageAt(url: string, outcome: Outcome): boolean {
  return outcome.kind === 'page' && redirectTargetOf(url, outcome) === undefined;
}

/** Whether a listed page now redirects, has other words or is no HTML, and so may have been replaced. */
export function mayBeReplaced(url: string, now: Outcome, before: Outcome): boolean {
  if (redirectTargetOf(url, now) !== undefined) return true;
  if (now.kind === 'not-html') return before.kind === 'page';
  const [text, old] = [now.content, before.content];
  // A page that has changed only in its numbers, such as a price, is still the same page.
  return (
    now.kind === 'page' &&
    text?.fingerprint !== old?.fingerprint &&
    (text?.textHash !== old?.textHash || !text?.textHash)
  );
}

export function redirectMark(target: string): number {
  return crc32(target.split('?', 1)[0] as string) | 0;
}

export class Sameness {
  readonly source: AnswerSource;
  readonly #templates: Template[] = [];
  /** The lengths, in tokens, of the texts that were requested twice. */
  readonly #tried = new Set<number>();

  constructor(source: AnswerSource) {
    this.source = source;
  }

  /** Follows the redirects that this run has stored. */
  answerTo(url: string): FinalAnswer {
    let [end, outcome, status] = [url, this.source.stored(url), 0];
    for (let hops = 0; outcome && hops < MAX_REDIRECT_HOPS; hops++) {
      const target = redirectTargetOf(end, outcome);
      if (target === undefined) break;
      [end, status, outcome] = [target, outcome.status, this.source.stored(target)];
    }
    return { url, end, status, outcome };
  }

  /** A hash that two answers share if they are the same page or lead to the same place. */
  keyOf(answer: FinalAnswer): number {
    const { url, end, status, outcome } = answer;
    if (!outcome?.content) return crc32(end === url ? `${outcome?.mediaType}` : addressOf(url, end, status));
    const text = hasWayBack(url, end) ? tokensOf(answer).join(' ') : '';
    return this.#templateKeyOf(answer) ?? crc32(text || outcome.content.fingerprint);
  }

  marksOf(url: string, outcome: Outcome): Marks {
    const { kind, status, mediaType = '-', content: { title = '', textHash = 0 } = {} } = outcome;
    if (kind === 'unreachable' || kind === 'http-error') return [hasFailed(outcome) ? FAILED : NOT_FOUND, 0];
    const target = redirectTargetOf(url, outcome);
    if (target !== undefined) return [redirectMark(addressOf(url, target, status)), 0];
    // Many files in a row are usual, but many files of plain text are not.
    if (/^(?:text\/plain|application\/json|)$/.test(mediaType)) return [PLAIN_TEXT, 0];
    if (kind !== 'page') return [0, 0];
    const ofTemplate = this.#templateKeyOf({ url, end: url, status, outcome });
    return [(ofTemplate ?? titleHashOf(title)) | 0, (ofTemplate ?? textHash) | 0];
  }

  hasRequestId(url: string, outcome: Outcome): boolean {
    return this.#templateKeyOf({ url, end: url, status: outcome.status, outcome }) !== undefined;
  }

  /**
   * Looks for a request id: a token that changes with each request, and so makes the copies of one page look different.
   * If `fewest` or more answers have nearly the same text, one is requested again. A token that changes between its two
   * answers is an id, whereas a part number or a price stays. Resolves to whether an id was found.
   */
  async findRequestIds(answers: Iterable<FinalAnswer>, fewest: number): Promise<boolean> {
    const known = this.#templates.length;
    const byLength = new Map<number, { last: string[]; alike: number; example: FinalAnswer }>();
    for (const answer of answers) {
      const tokens = tokensOf(answer);
      const group = byLength.get(tokens.length) ?? { last: [], alike: 1, example: answer };
      if (templateOf(group.last, tokens)) Object.assign(group, { alike: group.alike + 1, example: answer });
      byLength.set(tokens.length, Object.assign(group, { last: tokens }));
    }
    for (const [length, { alike, example }] of [...byLength].sort((a, b) => b[1].alike - a[1].alike)) {
      if (alike < fewest || this.#tried.has(length) || this.#tried.size >= MAX_SECOND_REQUESTS) continue;
      this.#tried.add(length);
      const outcome = await this.source.askAgain(example.end);
      const template = templateOf(tokensOf(example), tokensOf({ ...example, outcome }));
      if (template) this.#templates.push(template);
    }
    return this.#templates.length > known;
  }

  #templateKeyOf(answer: FinalAnswer): number | undefined {
    if (this.#templates.length === 0) return undefined;
    const tokens = tokensOf(answer);
    const fits = (template: Template): boolean =>
      template.length === tokens.length && template.every((token, i) => token === null || token === tokens[i]);
    const template = this.#templates.find(fits);
    return template && crc32(template.join(' '));
  }
}

/** What two texts share, if they differ in some of their tokens and in no more than half. Otherwise undefined. */
function templateOf(one: readonly string[], other: readonly string[]): Template | undefined {
  if (one.length !== other.length) return undefined;
  const shared = one.map((token, i) => (token === other[i] ? token : null));
  const gaps = shared.filter((token) => token === null).length;
  return gaps > 0 && gaps * 2 <= shared.length ? shared : undefined;
}

/**
 * The tokens of a short page's text. A long page has none. If `url` redirected to a page that prints the path to return
 * to, the tokens with that path are left out.
 */
function tokensOf({ url, end, outcome }: FinalAnswer): string[] {
  const tokens = outcome?.content?.shortText?.match(TOKEN) ?? [];
  return hasWayBack(url, end)
    ? tokens.filter((token) => !decodeSegment(token).includes(decodeSegment(pathOf(url))))
    : tokens;
}

/** Whether the query of a redirect's target holds the path of `url`, as in /login?next=/account. */
function hasWayBack(url: string, target: string): boolean {
  return target !== url && decodeSegment(target.split(/\?(.*)/)[1] ?? '').includes(decodeSegment(pathOf(url)));
}

/**
 * The part of a redirect's target that is compared while its content is unknown. Whole targets are compared only for 301 and
 * 308. A temporary redirect often differs from the next only by a token in its query, or in its path on another host.
 */
function addressOf(url: string, target: string, status: number): string {
  if ((status === 301 || status === 308) && !hasWayBack(url, target)) return target;
  return originOf(target) === originOf(url) ? (target.split('?', 1)[0] as string) : originOf(target);
}
