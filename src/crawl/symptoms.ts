// What an answer has in common with the others of an outage, once the parts that differ for each request are taken out.

import { ADVICE_BY_CAUSE } from '../http/fetch.ts';
import type { Outcome } from '../model.ts';
import { hasFailed, isBlocked, redirectTargetOf } from '../outcome.ts';
import { quote } from '../text.ts';
import { describeFailure } from '../verdict-text.ts';

export interface Symptom {
  readonly kind: 'failure' | 'missing' | 'redirect' | 'page';
  /** Equal for answers that are one and the same thing. */
  readonly key: string;
  /** Even one such answer is worth a second look. */
  readonly soundsLikeWall?: boolean;
  /** The summary has a warning for each such page. */
  readonly isWarnedOf?: boolean;
  readonly advice?: string | undefined;
  /** Ends the sentence "50 pages in a row …". */
  describe(): string;
}

const REQUEST_ID = /(?=[\w-]{6})[a-z_-]*\d[\w-]*/gi;
const WALL_WORDS = /log-?[io]n|sign[-_ ]?in|\bauth|\bsso\b|maintenance|back soon|right back|unavailable|wartung|维护/i;

export function symptomsOf(url: string, outcome: Outcome): Symptom[] {
  const { kind, status, content } = outcome;
  if (kind === 'unreachable' || kind === 'http-error') {
    const failure = { status, cause: outcome.cause, detail: outcome.detail };
    const describe = (): string => `failed (${describeFailure(failure)})`;
    if (!hasFailed(outcome)) return [{ kind: 'missing', key: `status ${status}`, describe }];
    const advice = isBlocked(outcome) ? ADVICE_BY_CAUSE.challenge : undefined;
    return [
      { kind: 'failure', key: 'failure', soundsLikeWall: true, isWarnedOf: kind === 'unreachable', advice, describe },
    ];
  }
  const target = redirectTargetOf(url, outcome);
  if (target !== undefined) {
    // A sign-in page is told the way back. A page that has moved for good may differ from the next by its query alone.
    const [path = '', query = ''] = target.split('?', 2);
    const isMove = (status === 301 || status === 308) && !/%2F|\//i.test(query);
    const key = isMove ? target : path;
    return [{ kind: 'redirect', key, soundsLikeWall: WALL_WORDS.test(path), describe: () => `redirected to ${path}` }];
  }
  if (kind !== 'page' || !content) return [];
  const { title = '', gist } = content;
  const plainTitle = title.replace(REQUEST_ID, '#');
  const describe = (): string => `gave one and the same page${title && `, ${quote(title)}`}`;
  // Some sites have one title for all their pages, and some maintenance pages have other words each time.
  return [`title ${plainTitle}`, `words ${gist} ${plainTitle}`].map((key) => ({
    kind: 'page',
    key,
    soundsLikeWall: title.length < 80 && WALL_WORDS.test(title),
    describe,
  }));
}
