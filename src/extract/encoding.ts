import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { getEncoding, type SnifferOptions } from 'encoding-sniffer';

const BYTE_ORDER_MARK_BYTES = 4;
/** The HTML standard looks this far for a `<meta charset>`. */
const OPENING_BYTES = 1024;
/** A `<meta>` or an XML declaration that names another encoding than UTF-8, or the zero bytes of UTF-16. */
const MAY_NOT_BE_UTF8 = /(?:charset|encoding)(?!=["']?utf-8)|\0/i;

function snifferOptions(bytes: Uint8Array, contentType: string | undefined): SnifferOptions {
  const transportLayerEncodingLabel = /;\s*charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType ?? '')?.[1];
  // Browsers also obey a `<meta charset>` that comes later.
  if (!isUtf8(bytes)) return { transportLayerEncodingLabel, defaultEncoding: 'windows-1252', maxBytes: 64 * 1024 };
  // The sniffer is slow, so it reads the opening only where that could change its answer.
  const readsOpening =
    !transportLayerEncodingLabel &&
    MAY_NOT_BE_UTF8.test(Buffer.from(bytes.subarray(0, OPENING_BYTES)).toString('latin1'));
  return {
    transportLayerEncodingLabel,
    defaultEncoding: 'UTF-8',
    maxBytes: readsOpening ? OPENING_BYTES : BYTE_ORDER_MARK_BYTES,
  };
}

/** A page's text, by its byte order mark, Content-Type or `<meta>`, in the HTML standard's order. */
export function decodePage(bytes: Uint8Array, contentType: string | undefined): string {
  return legacyHookDecode(bytes, encodingOfPage(bytes, contentType).toLowerCase());
}

export function encodingOfPage(bytes: Uint8Array, contentType: string | undefined): string {
  return getEncoding(bytes, snifferOptions(bytes, contentType));
}

/** A browser sends a link's query in the page's own encoding, and its path in UTF-8 (URL standard, "query state"). */
export function encodeQuery(href: string, encodingOf: () => string): string {
  const start = href.indexOf('?');
  if (start < 0) return href;
  const query = href.slice(start).replace(/\P{ASCII}+/gu, (letters) => {
    const encoding = encodingOf();
    return /^UTF-|^replacement/.test(encoding) ? letters : percentEncodeAfterEncoding(encoding, letters, ' "#<>');
  });
  return href.slice(0, start) + query;
}
