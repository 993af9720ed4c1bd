// Tells the shell of an app, which scripts fill, from a page that is served whole.

import type { Content } from '../../outcome.ts';
import type { ParsedPage } from '../fact.ts';
import { filterBy } from '../query.ts';
import { wordsIn } from '../word-list.ts';

/** Such as "Loading. This site needs JavaScript." */
const MOST_WORDS = 15;
const MAX_CHARACTERS = 2_000_000;
const OWN_LINK = ':is(a, area)[href], :is(frame, iframe)[src]';
const BESIDE_THE_APP = ':is(footer, noscript, [role=contentinfo], [id*=footer i], [class*=footer i]):not(html, body) *';

/** A shell has scripts, next to no words, and no link to the site outside its footer. A page that redirects is none. */
export function isShellPage(
  page: ParsedPage,
  { hasScripts, words = 0, refresh }: Pick<Content, 'hasScripts' | 'words' | 'refresh'>,
): boolean {
  const { url, site, resolve, html, main } = page;
  if (!hasScripts || words > MOST_WORDS || html.length > MAX_CHARACTERS) return false;
  if ((refresh !== undefined && refresh !== url) || wordsIn(main.text).length > 2 * MOST_WORDS) return false;
  return !filterBy(page.wholeTree().elements, `:is(${OWN_LINK}):not(${BESIDE_THE_APP})`).some(({ attribs }) => {
    const link = resolve(attribs.href ?? attribs.src ?? '');
    return link !== undefined && link !== url && site.has(link);
  });
}
