import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { getEncoding, type SnifferOptions } from 'encoding-sniffer';

const BYTE_ORDER_MARK_BYTES = 4;

function snifferOptions(bytes: Uint8Array, contentType: string | undefined): SnifferOptions {
  const transportLayerEncodingLabel = /;\s*charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType ?? '')?.[1];
  // Browsers also obey a `<meta charset>` that comes after the standard's first 1,024 bytes.
  return isUtf8(bytes)
    ? {
        transportLayerEncodingLabel,
        defaultEncoding: 'UTF-8',
        maxBytes: transportLayerEncodingLabel ? BYTE_ORDER_MARK_BYTES : 1024,
      }
    : { transportLayerEncodingLabel, defaultEncoding: 'windows-1252', maxBytes: 64 * 1024 };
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
