// The project's terms, in words for a client who knows none of them.
import type { Reason } from '../../core/model.ts';

/** Each completes "Left the sitemap: …". */
const REASON_WORDS: Record<Reason, string> = {
  'url-too-long': 'its address is too long for search engines',
  'out-of-scope': 'it is outside the part of the site that is checked',
  excluded: 'it is left out on purpose',
  robots: 'the site tells search engines not to visit it',
  nofollow: 'every link to it tells search engines not to follow',
  'max-depth': 'it is more clicks from the home page than the check goes',
  'max-pages': 'the check reached its limit of pages before this one',
  trap: 'it is one of an endless series of addresses, as in a calendar',
  redirect: 'it sends visitors on to another address',
  'http-error': 'the page is not found, or refuses visitors',
  unreachable: 'the server fails or does not answer',
  'not-html': 'it is a file, not a web page',
  'too-large': 'the page is too large to check',
  noindex: 'the page asks search engines not to show it',
  canonical: 'the page tells search engines to show another page instead',
  'not-included': 'it is not among the pages chosen for the sitemap',
  'soft-404': 'the page shows a “not found” message',
  unlinked: 'no link on the site leads to it',
  duplicate: 'it is a copy of another page',
  paging: 'it is a later page of a long list',
  attachment: 'it only shows one uploaded file',
  variant: 'it only shows another page in a different order',
  search: 'it only shows the results of a search',
  'sign-in': 'it only asks for a password',
  filtered: 'a custom filter leaves it out',
};

const isReason = (text: string): text is Reason => Object.hasOwn(REASON_WORDS, text);

/** `target` is the address that stands in the page's place, where that is known. */
export function reasonWords(reason: string, target?: string): string {
  const other = target === '/' ? 'the home page' : target;
  if (other && reason === 'redirect') return `it sends visitors on to ${other}`;
  if (other && reason === 'canonical') return `the page tells search engines to show ${other} instead`;
  if (other && reason === 'duplicate') return `it is a copy of ${other}`;
  return isReason(reason) ? REASON_WORDS[reason] : 'it no longer qualifies';
}

/** Explains an HTTP error. */
export function statusWords(status: number): string {
  if (status === 404) return 'the page is not found (404)';
  if (status === 410) return 'the page was deleted (410)';
  return status >= 500 ? `the server fails (${status})` : `the page refuses visitors (${status})`;
}
