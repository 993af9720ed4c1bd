const UNRESERVED = /[A-Za-z0-9\-._~]/;
/** An escape, or a character that RFC 3986 section 3.3 and 3.4 keep out of a path and a query. */
const UNTIDY = /%[0-9A-Fa-f]{2}|[^A-Za-z0-9\-._~!$&'()*+,;=:@/?]/gu;
const ANY_UNTIDY = /[^A-Za-z0-9\-._~!$&'()*+,;=:@/?]/;
/** Beyond ASCII, visible, and allowed in XML. */
const LETTER = /^[^\p{ASCII}\p{Cc}\p{Cs}\p{Z}\ufffe\uffff]$/u;

export function escapeByte(byte: number): string {
  return `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
}

/** One spelling for a path and query, by RFC 3986 section 6.2.2: only what must be escaped is escaped, with capital hex digits. */
export function tidyEscapes(text: string, keepUnicode = false): string {
  if (!ANY_UNTIDY.test(text)) return text;
  return text.replace(UNTIDY, (match) => {
    if (match.length === 3) {
      const plain = String.fromCharCode(Number.parseInt(match.slice(1), 16));
      return UNRESERVED.test(plain) ? plain : match.toUpperCase();
    }
    if (keepUnicode && LETTER.test(match)) return match;
    return /\p{Cs}/u.test(match) ? '%EF%BF%BD' : encodeURIComponent(match);
  });
}

/** A URL in normal form with each of its escapes escaped only once. */
export function escapedOnce(url: string): string {
  return url.replace(/%(?:25)+(?=[\dA-Fa-f]{2})/g, '%');
}

/** Whether a URL is another whose percent signs have been escaped once more, as a template may do to a page's own address. */
export function isEscapedAgain(url: string, other: string): boolean {
  return (
    url.length > other.length &&
    other.includes('%') &&
    escapedOnce(url).toLowerCase() === escapedOnce(other).toLowerCase()
  );
}

/** Turns escaped UTF-8 back into letters. Other escapes stay. */
export function showUnicode(url: string): string {
  return url.replace(/(?:%[89A-F][0-9A-F])+/g, (run) => {
    try {
      return tidyEscapes(decodeURIComponent(run), true);
    } catch {
      return run;
    }
  });
}

/** Header values arrive as Latin-1, one character a byte. Escaping those bytes keeps a raw UTF-8 or GBK URL whole. */
export function escapeRawBytes(value: string): string {
  return value.replace(/[\x80-\xff]/g, (char) => escapeByte(char.charCodeAt(0)));
}

/** The letters of one segment of a path. Escapes that are not UTF-8 become U+FFFD. */
export function decodeSegment(segment: string): string {
  return new URLSearchParams(`n=${segment.replace(/[+&]/g, encodeURIComponent)}`).get('n') as string;
}
