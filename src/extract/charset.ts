import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { escapeByte } from '../url/escapes.ts';

const require = createRequire(import.meta.url);
/** A browser that meets a late `<meta charset>` starts over, so the search goes past the standard's first 1,024 bytes. */
const SNIFF_BYTES = 64 * 1024;

interface Decoded {
  /** Without a byte order mark. */
  readonly utf8: Buffer;
  /** A WHATWG name. */
  readonly encoding: string;
}

/** By the HTML standard's order: byte order mark, Content-Type, `<meta>`; then UTF-8 if the bytes allow, else Windows-1252. */
export function decodeHtml(body: Uint8Array, contentType: string | undefined): Decoded {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  const label = /;\s*charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType ?? '')?.[1];
  const encoding = isPlainlyUtf8(bytes, label) ? 'UTF-8' : sniff(bytes, label);
  if (encoding === 'UTF-8')
    return { utf8: bytes[0] === 0xef && bytes[1] === 0xbb ? bytes.subarray(3) : bytes, encoding };
  const iconv = loadIconv();
  if (iconv.encodingExists(encoding)) return { utf8: Buffer.from(iconv.decode(bytes, encoding)), encoding };
  return {
    utf8: Buffer.from(encoding === 'ISO-2022-JP' ? new TextDecoder(encoding).decode(bytes) : bytes.toString('latin1')),
    encoding,
  };
}

/** Nearly every page says UTF-8 at once, and is spared the sniffer and the encoding tables that it loads. */
function isPlainlyUtf8(bytes: Buffer, label: string | undefined): boolean {
  if ((bytes[0] ?? 0) >= 0xfe) return false;
  const declared =
    label ?? /<!--[^>]*<|<meta[^>]+charset\s*=\s*["']?([\w-]+)/i.exec(bytes.toString('latin1', 0, 1024))?.[1];
  return declared !== undefined && /^utf-?8$/i.test(declared);
}

function sniff(bytes: Buffer, label: string | undefined): string {
  const { getEncoding } = require('encoding-sniffer/sniffer') as typeof import('encoding-sniffer/sniffer');
  const defaultEncoding = isUtf8(bytes) ? 'UTF-8' : 'windows-1252';
  const maxBytes = /charset/i.test(bytes.toString('latin1', 0, SNIFF_BYTES)) ? SNIFF_BYTES : 1024;
  return getEncoding(bytes, { transportLayerEncodingLabel: label, defaultEncoding, maxBytes });
}

function loadIconv(): typeof import('iconv-lite') {
  return require('iconv-lite') as typeof import('iconv-lite');
}

/** A browser sends a link's query in the page's own encoding, and its path in UTF-8 (URL standard, "query state"). */
export function encodeQuery(href: string, encoding: string): string {
  const start = href.indexOf('?');
  if (start < 0 || encoding.startsWith('UTF-')) return href;
  const query = href.slice(start).replace(/\P{ASCII}/gu, (char) => {
    const iconv = loadIconv();
    if (!iconv.encodingExists(encoding)) return char;
    const bytes = iconv.encode(char, encoding);
    return bytes[0] === 0x3f ? `%26%23${char.codePointAt(0)}%3B` : Array.from(bytes, escapeByte).join('');
  });
  return href.slice(0, start) + query;
}
