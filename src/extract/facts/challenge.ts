// Tells a bot challenge that comes with status 200.

import type { Content, Links } from '../../core/outcome.ts';
import { hasChallengeMark } from '../../http/challenge.ts';
import type { ParsedPage } from '../fact.ts';

/** The most words of each kind of challenge. An article about captchas has more, or has the site's links around it. */
const MOST_WORDS = { bare: 15, withScript: 50, withLinks: 250 };

export function isChallengePage(
  { html, url, tree }: ParsedPage,
  { follow }: Links,
  { words = 0, says }: Pick<Content, 'words' | 'says'>,
): boolean {
  if (words > MOST_WORDS.withLinks) return false;
  const mayBeBare = follow.every((link) => link === url) && words <= MOST_WORDS.withScript;
  if (hasChallengeMark(html, !mayBeBare)) return true;
  return (
    says === 'challenge' &&
    mayBeBare &&
    (words <= MOST_WORDS.bare || tree.byName.has('script') || tree.byName.has('form'))
  );
}
