// Tells a page that is little but a form with a password from one that only has such a form beside its content.

import type { Fact, ParsedPage } from '../fact.ts';
import { filterBy, type Query, query, textIn } from '../query.ts';
import { wordsIn } from '../word-list.ts';

/** Markup of a password that locks one page of content, which the platform still lists. */
const LOCKS: readonly { platform: string; mark: Query }[] = [
  { platform: 'WordPress', mark: query('input[name=post_password]') },
];

/** A logo and a captcha. */
const MAX_IMAGES = 2;
/** A page that calls itself a sign-in page may have a sentence or two. Any other has no more than a hint beside its form. */
const MAX_WORDS = { inAll: 50, besideTheForm: 6 };
const SOUNDS_LIKE_SIGN_IN =
  /\b(?:(?:log|sign)[-_ ]?(?:[io]n|up)|regist(?:er|ration)|account|auth|anmelden|anmeldung|connexion|iniciar|accedi|acceder|inloggen)\b|вход|登录|注册|ログイン|로그인/i;
/** A longer title or last segment is an article's. */
const MAX_WORDS_OF_A_NAME = 3;
const PASSWORD = 'input[type=password i]';

export const signInField: Fact<true> = {
  name: 'sign-in',
  queries: LOCKS.map(({ mark }) => mark),
  read: ({ main, select }) =>
    (main.hasPassword && main.images.length <= MAX_IMAGES && !LOCKS.some(({ mark }) => select(mark).length > 0)) ||
    undefined,
};

/** For a page that has such a field, and `words` in its main text. */
export function isLittleButItsForm({ url, title = '', main, wholeTree }: ParsedPage, words = 0): boolean {
  if (words > MAX_WORDS.inAll) return false;
  const { elements } = wholeTree();
  const has = (selector: string): boolean => filterBy(elements, selector).length > 0;
  // An article without the form is the page's content.
  if (has(`article:not(:has(${PASSWORD}))`)) return false;
  const names = [/[^/]*(?=\/?$)/.exec(new URL(url).pathname)?.[0] ?? '', title.split(/\s[-–—|·:]\s/, 1)[0] as string];
  if (names.some((name) => wordsIn(name).length <= MAX_WORDS_OF_A_NAME && SOUNDS_LIKE_SIGN_IN.test(name))) return true;
  // A field that is sent nowhere belongs to a tool, such as a test of passwords, and a picture may be the content.
  if (main.images.length > 0 || !has(`form ${PASSWORD}, input:not(${PASSWORD})`)) return false;
  const ofTheForm = filterBy(elements, `form:has(${PASSWORD}) *, form:has(${PASSWORD}), h1, a`);
  const known = new Set(ofTheForm.flatMap((element) => wordsIn(textIn(element))));
  return wordsIn(main.text).filter((word) => !known.has(word)).length <= MAX_WORDS.besideTheForm;
}
