// Asks whether URLs are there, without reading them: a site's resources, and links to other sites.

import { SitemapsmithError } from '../../core/errors.ts';
import { MAX_REDIRECT_HOPS } from '../../core/model.ts';
import type { Failure, Outcome, Visit } from '../../core/outcome.ts';
import { grouped } from '../../core/text.ts';
import { describeFailure } from '../../core/verdict-text.ts';
import { isChallenge, openingOfRefusal } from '../../http/challenge.ts';
import { type Fetch, failureOf, redirectOf } from '../../http/fetch.ts';
import { firstHeader } from '../../http/headers.ts';
import { isTransient, retryAfterMs } from '../../http/retry.ts';
import { essenceOf, kindOfType } from '../../visit/media-type.ts';

/** `says` completes a sentence that starts with "It". `why` never names the URL, so that unchecked URLs can be counted by it. */
export type Answer =
  | { readonly kind: 'file' | 'page' | 'loop' }
  | { readonly kind: 'redirect'; readonly to: string }
  | { readonly kind: 'broken'; readonly says: string }
  | { readonly kind: 'turned-away'; readonly says: string; readonly why: string }
  | { readonly kind: 'unchecked'; readonly why: string };

/** A bot challenge or a rate limit answered, which says nothing about the URL. */
export function isTurnedAway(failure: Failure | undefined): boolean {
  return failure?.cause === 'challenge' || failure?.status === 429 || failure?.status === 430;
}

export function saysOf(failure: Failure): string {
  return `${failure.status ? 'answers' : 'cannot be read:'} ${describeFailure(failure)}`;
}

export function answerOf(outcome: Outcome): Answer {
  const { kind, status, location } = outcome;
  if (isTurnedAway(outcome))
    return { kind: 'turned-away', says: saysOf(outcome), why: 'a bot challenge or a rate limit answered' };
  if (location !== undefined) return { kind: 'redirect', to: location };
  if (outcome.isAssumed) return { kind: 'unchecked', why: 'a rule of the host that is not followed may answer' };
  if (kind === 'redirect') return { kind: 'broken', says: 'redirects without a usable Location' };
  if (kind === 'page' || kind === 'too-large') return { kind: 'page' };
  return status >= 200 && status < 300 ? { kind: 'file' } : { kind: 'broken', says: saysOf(outcome) };
}

const MAX_ANSWERS = 100_000;

/** Keeps only what is not a plain file, since most of a large site's URLs are. */
export class Answers {
  readonly #answers = new Map<string, Answer>();
  #forgotten = 0;

  set(url: string, answer: Answer): void {
    if (answer.kind === 'file') return;
    if (this.#answers.size < MAX_ANSWERS) this.#answers.set(url, answer);
    else this.#forgotten++;
  }

  /** The answer where the URL's redirects end, and the words that start a sentence about it. */
  endOf(start: string): Answer & { readonly it: string } {
    let url = start;
    for (let hops = 0; hops <= MAX_REDIRECT_HOPS; hops++) {
      const answer = this.#answers.get(url) ?? { kind: 'file' };
      if (answer.kind !== 'redirect') return { ...answer, it: hops === 0 ? 'It' : `It redirects to ${url}, which` };
      url = answer.to;
    }
    return { kind: 'loop', it: 'It' };
  }

  has(...kinds: Answer['kind'][]): boolean {
    for (const { kind } of this.#answers.values()) if (kinds.includes(kind)) return true;
    return false;
  }

  /** How many URLs nothing is known of, by the reason. */
  unchecked(): Map<string, number> {
    const counts = new Map<string, number>();
    for (const answer of this.#answers.values())
      if ('why' in answer) counts.set(answer.why, (counts.get(answer.why) ?? 0) + 1);
    if (this.#forgotten > 0)
      counts.set(`the first ${grouped(MAX_ANSWERS)} that gave no file are all that is kept`, this.#forgotten);
    return new Map([...counts].sort());
  }
}

/** A visit that looks at the status and headers alone. A redirect's `location` is as the server gave it, without a password. */
export function headersVisit(fetch: Fetch, method: 'HEAD' | 'GET'): Visit {
  return async (url, _, signal) => {
    try {
      // A server may answer a request that prefers HTML with its app's page, whatever the URL.
      const reply = await fetch(url, { method, signal, headers: { accept: '*/*' } });
      const { status, headers } = reply;
      const facts = { status, responseMs: Math.round(reply.responseMs) };
      const cause = isChallenge(reply, await openingOfRefusal(reply)) ? 'challenge' : undefined;
      if (cause || isTransient(status))
        return { kind: 'unreachable', ...facts, cause, retryAfterMs: retryAfterMs(reply) };
      if (status >= 400) return { kind: 'http-error', ...facts, isAssumed: reply.isAssumed };
      const to = redirectOf(reply, url);
      if (status >= 300) return { kind: 'redirect', ...facts, location: to && to.origin + to.pathname + to.search };
      // A counter that poses as an image often sends nothing, under its server's usual type.
      const isEmpty = status === 204 || firstHeader(headers, 'content-length') === '0';
      const isPage = !isEmpty && kindOfType(essenceOf(firstHeader(headers, 'content-type')), url) === 'page';
      return { kind: isPage ? 'page' : 'not-html', ...facts };
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof SitemapsmithError) throw error;
      return { kind: 'unreachable', status: 0, responseMs: 0, ...failureOf(error) };
    }
  };
}
