// Tells a rendered page that shows an error in place of its content. An error beside the content, as a widget's, costs nothing.

import type { Content } from '../../core/outcome.ts';
import { shorten } from '../../core/text.ts';
import type { PageFault } from './in-page.ts';

/** The headings of the screens that frameworks show for an error. They count only on a page that has thrown or logged one. */
const ERROR_SCREENS: readonly { readonly framework: string; readonly heading: RegExp }[] = [
  { framework: 'React Router', heading: /^Unexpected Application Error!/ },
  { framework: 'Remix', heading: /^Application Error!?$/ },
  { framework: 'Next.js', heading: /^Application error: a (?:client|server)-side exception|^This page couldn.t load/ },
  { framework: 'Docusaurus', heading: /^This page crashed/ },
  { framework: 'SvelteKit and Nuxt', heading: /^500$/ },
  { framework: 'TanStack Router, and most error boundaries', heading: /^(?:Oops[,.!]* )?Something went wrong[.!]*$/i },
];

/** A heading, and a word such as "Loading". */
const MOST_WORDS_OF_AN_EMPTY_PAGE = 4;
/** An error's message and a few lines of its stack. */
const MOST_WORDS_OF_A_MESSAGE = 100;
const MIN_CHARACTERS_OF_A_MESSAGE = 8;

/** Says what the page shows, or nothing if it has its content. */
export function crashOf(
  fault: PageFault | undefined,
  { words = 0, fingerprint, says, shortText = '' }: Content,
): string | undefined {
  if (!fault) return undefined;
  const { uncaught, headings, hasMedia } = fault;
  const screen = headings.find((heading) => ERROR_SCREENS.some((row) => row.heading.test(heading)));
  // A router shows the same screen for an address that it does not know, which makes a soft 404.
  if (screen && says !== 'missing') return `it shows an error screen, "${shorten(screen, 100)}"`;
  if (uncaught === undefined) return undefined;
  const message = uncaught.replace(/^\w*Error: /, '');
  const showsIt =
    message.length >= MIN_CHARACTERS_OF_A_MESSAGE && shortText.includes(message) && words <= MOST_WORDS_OF_A_MESSAGE;
  const isEmpty = words <= MOST_WORDS_OF_AN_EMPTY_PAGE && !hasMedia && !fingerprint.includes('.');
  return showsIt || isEmpty ? `its script threw "${shorten(uncaught, 200)}" in place of the content` : undefined;
}
