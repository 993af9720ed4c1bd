// Parses `_redirects` and `_headers`, the files of Netlify and Cloudflare. Whether a rule makes sense is left to the caller.

/** One line of `_redirects`, such as `/store id=:id /blog/:id 301! Country=de`. A part that is missing is empty. */
export interface TypedRedirect {
  readonly line: number;
  readonly from: string;
  /** The parameters that the request must have, joined by `&`. */
  readonly query: string;
  readonly to: string;
  /** All that follows the target and is no condition. In a valid rule it is a status, such as `301` or `301!`. */
  readonly status: string;
  /** It applies only to some visitors, as with `Country=de`. */
  readonly hasConditions: boolean;
  /** How many characters its line has, in `_redirects`. */
  readonly length?: number;
}

/** An address in `_headers`, and the headers under it. */
export interface TypedHeaders {
  readonly line: number;
  readonly pattern: string;
  /** By name in lower case. Null takes away what an earlier rule has set. */
  readonly headers: [name: string, value: string | null][];
}

/** How an address starts in these files. */
export const RULE_ADDRESS = /^(?:\/|https?:\/\/)/i;

const isNameAndValue = (word = ''): boolean => /^[^/=]+=/.test(word);

/** Without empty lines and comments. */
function* filledLinesOf(file: string): Generator<{ line: number; text: string }> {
  let [line, end] = [1, 0];
  for (const { 0: filled, index } of file.matchAll(/\S[^\r\n]*/g)) {
    for (let at = end; at < index; at++) if (file[at] === '\n' || (file[at] === '\r' && file[at + 1] !== '\n')) line++;
    end = index + filled.length;
    if (!filled.startsWith('#')) yield { line, text: filled.trimEnd() };
  }
}

/** A `#` starts a comment only at the start of a word, since a target may have a fragment. */
export function* redirectsIn(file: string): Generator<TypedRedirect> {
  for (const { line, text } of filledLinesOf(file)) {
    const [from = '', ...words] = text.replace(/\s#.*/, '').trim().split(/\s+/);
    let toAt = 0;
    while (isNameAndValue(words[toAt])) toAt++;
    const rest = words.slice(toAt + 1);
    yield {
      line,
      from,
      query: words.slice(0, toAt).join('&'),
      to: words[toAt] ?? '',
      status: rest.filter((word) => !isNameAndValue(word)).join(' '),
      hasConditions: rest.some(isNameAndValue),
      length: text.length,
    };
  }
}

/** A line that is neither an address nor a header becomes a block with an empty pattern, so that the caller can report it. */
export function parseHeadersFile(file: string): TypedHeaders[] {
  const blocks: TypedHeaders[] = [];
  let open: TypedHeaders | undefined;
  for (const { line, text } of filledLinesOf(file)) {
    const [, removed, name = removed, value] = /^(?:!\s*([\w-]+)|([\w-]+)\s*:(.*))$/.exec(text) ?? [];
    if (RULE_ADDRESS.test(text)) {
      open = { line, pattern: text, headers: [] };
      blocks.push(open);
    } else if (open && name) open.headers.push([name.toLowerCase(), value?.trim() ?? null]);
    else blocks.push({ line, pattern: '', headers: [] });
  }
  return blocks;
}
