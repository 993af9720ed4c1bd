// The marks that end a sentence or close a quotation, which come along when a URL is copied from prose.

/** Unicode's classes, and the marks with which Markdown and e-mail enclose a URL. */
const MARK = String.raw`[\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Close_Punctuation}\p{Final_Punctuation}…*\x60>]`;
const LAST_MARKS = new RegExp(`${MARK}{1,20}$`, 'u');
/** An apostrophe within a word, as in `/wiki/L’Aquila`, closes nothing. */
const MARK_BEYOND_ASCII = new RegExp(String.raw`[^\0-\x7f](?<=${MARK})(?<!\p{L}’(?=\p{L}))`, 'u');
/** As in `/wiki/Java_(island)` and `?q="tea"`. */
const OWN_PAIR = /\([^()]*\)$|\[[^[\]]*\]$|\{[^{}]*\}$|<[^<>]*>$|=(["']).*\1$/;
/** As in `/wiki/Acme_Inc.` and `/wiki/Washington,_D.C.` */
const ABBREVIATION = /(?:\p{Lu}\p{L}{0,3}|\.\p{L})\.$/u;

/** Whether the URL has a mark that may belong to the sentence around it. */
export function hasStrayMark(url: string): boolean {
  if (MARK_BEYOND_ASCII.test(url)) return true;
  if (/[\w/]/.test(url.slice(-1))) return false;
  const end = url.slice(-200);
  return LAST_MARKS.test(end.slice(-2)) && !OWN_PAIR.test(end) && !ABBREVIATION.test(end);
}

/**
 * Takes off the last marks if they are surely not the URL's own: those that URLs do not use, after a URL that is otherwise all in
 * ASCII. In `/wiki/你好！` and `/wiki/Yahoo!`, the mark may well be a part of the page's name.
 */
export function withoutLastMarks(url: string): string {
  if (!hasStrayMark(url)) return url;
  const marks = LAST_MARKS.exec(url.slice(-40))?.[0] ?? '';
  const foreignAt = marks.search(/[^\0-\x7f]|\*\*|[\x60>]/);
  if (foreignAt < 0) return url;
  const rest = url.slice(0, url.length - marks.length + foreignAt);
  return /[^\0-\x7f]/.test(rest) && !marks.startsWith('**') ? url : rest;
}
