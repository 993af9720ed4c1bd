import type { Page } from '../core/model.ts';
import { utf16Of } from '../core/text.ts';

export type BodyKind = 'page' | 'document' | 'other';

const DOCUMENT_TYPE =
  /^(?:application\/(?:pdf|x-pdf|msword|rtf|vnd\.ms-(?:excel|powerpoint|word)|vnd\.openxmlformats-officedocument|vnd\.oasis\.opendocument)|text\/rtf)/;
const DOCUMENT_NAME = /^[^?]*\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf)(?:\?|$)/i;
/** The MIME Sniffing standard, section 7.1, and XHTML's prologue. */
const HTML_START =
  /^\s*(?:<\?xml[^>]*>\s*)?<(?:!--|(?:!doctype\s+html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|meta)[\s>])/i;

export function essenceOf(contentType: string | undefined): string {
  const essence = (contentType ?? '').split(/[;,]/, 1)[0]?.trim().toLowerCase() ?? '';
  return essence.includes('/') && !/^(?:unknown\/unknown|application\/unknown|\*\/\*)$/.test(essence) ? essence : '';
}

export function kindOfType(essence: string, url: string): BodyKind {
  if (essence === 'text/html' || essence === 'application/xhtml+xml') return 'page';
  return DOCUMENT_TYPE.test(essence) || (essence === 'application/octet-stream' && DOCUMENT_NAME.test(url))
    ? 'document'
    : 'other';
}

/** For a body that came without a type. */
export function kindOfBytes(start: Buffer, url: string): BodyKind {
  const text = new TextDecoder(utf16Of(start)).decode(start.subarray(0, 1024));
  if (HTML_START.test(text)) return 'page';
  return text.startsWith('%PDF-') || DOCUMENT_NAME.test(url) ? 'document' : 'other';
}

/** Whether a URL was left out only because it is a document, such as a PDF. */
export function isDocument({ reason, verdict, url }: Page): boolean {
  return reason === 'not-html' && kindOfType(verdict.mediaType ?? '', url) === 'document';
}
