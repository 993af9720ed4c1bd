/** `count(1, 'page')` is "1 page", and `count(1200, 'page')` is "1,200 pages". */
export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(n)} ${n === 1 ? noun : plural}`;
}

/** Not `toLocaleString`, whose first call loads locale data and costs more than a small crawl's whole summary. */
export function grouped(n: number): string {
  return String(n).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** At most `length` characters, cut between code points and marked with an ellipsis. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/**
 * Someone's value, fit to stand in a message: short, in quotes, and without a URL's password. It is a copy, which `join` makes,
 * since a part cut from a string would keep the whole of that in memory.
 */
export function quote(value: unknown): string {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? String(value));
  const line = text
    .slice(0, 4096)
    .replaceAll('\n', ' ')
    .replace(/(^|\/\/)[^\s/]*:[^\s/][^\s]*@/, '$1');
  return ['"', shorten(line, 100), '"'].join('');
}

/** The first few of `items`, and how many more there are. */
export function some(items: readonly string[], most = 3, total = items.length): string {
  const shown = items.slice(0, most).join(', ');
  return total > most ? `${shown} and ${grouped(total - most)} more` : shown;
}

/** Replaces what a terminal would act on: control characters other than the line feed, and direction overrides. */
export function printable(text: string): string {
  return text.replace(/[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, '\ufffd');
}

/** The UTF-16 that a byte order mark announces, if there is one. */
export function utf16Of([first, second]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}

export function changesText({
  added,
  changed,
  removed,
}: Readonly<Record<'added' | 'changed' | 'removed', number>>): string {
  return `${grouped(added)} added, ${grouped(changed)} changed, ${grouped(removed)} removed`;
}
