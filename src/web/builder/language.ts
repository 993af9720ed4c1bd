import { en, type Key, type Words } from './words/en.ts';
import { hi } from './words/hi.ts';
import { zh } from './words/zh.ts';

export interface Language {
  /** The value of `lang`. */
  readonly tag: string;
  /** In the language itself. */
  readonly name: string;
  readonly words: Words;
}

const ENGLISH: Language = { tag: 'en', name: 'English', words: en };
export const LANGUAGES: readonly Language[] = [
  ENGLISH,
  { tag: 'zh-Hans', name: '中文', words: zh },
  { tag: 'hi', name: 'हिन्दी', words: hi },
];

let current = ENGLISH;

/** Takes the first of `wanted` that the page speaks, whatever its region, and rewords each `data-say` element. */
export function useLanguage(wanted: readonly string[]): Language {
  const base = (tag: string): string => tag.toLowerCase().replace(/-.*/, '');
  current = wanted.flatMap((want) => LANGUAGES.filter(({ tag }) => base(tag) === base(want)))[0] ?? ENGLISH;
  document.documentElement.lang = current.tag;
  document.title = `sitemapsmith: ${say('title')}`;
  for (const node of document.querySelectorAll<HTMLElement>('[data-say]'))
    node.textContent = say(node.dataset.say as Key);
  return current;
}

export function say(key: Key): string {
  return current.words[key];
}

/** Words a number. A language that has two forms gives them as `one|other`. */
export function sayCount(key: Key, n: number): string {
  const [one = '', other = one] = say(key).split('|');
  return (n === 1 ? one : other).replace('{n}', n.toLocaleString(current.tag));
}
