// Reads the part of a page that `--content-selector` names. This file loads the full cheerio, so import it lazily.
import { load } from 'cheerio';
import { type AnyNode, type Element, isTag, isText, type Text } from 'domhandler';
import { decodeHTML } from 'entities/decode';
import { messageOf, usageError } from '../core/errors.ts';
import type { Content } from '../core/outcome.ts';
import { type MainText, PIECE } from './main-content.ts';
import { MAX_DECODED_CHARACTERS } from './parse.ts';
import { loadDocument } from './whole-document.ts';

export interface Selection {
  readonly outcome: Content['selected'];
  /** Undefined unless the selector matched. */
  readonly main?: MainText;
}

const NOT_SHOWN = new Set(['script', 'style', 'noscript']);
const RAW_TEXT = new Set(['textarea', 'xmp', 'iframe', 'noembed', 'noframes', 'plaintext']);
const SELF_CLOSING_TAG = /<(?!br[\s/])([a-z][\w:.-]*)(\s[^<>]*)?\/>/gi;
const CDATA = /<!\[CDATA\[.*?(?:\]\]>|$)/gs;
/** One text node can span markup that the parser ignored, such as a stray end tag. */
const IGNORED_MARKUP = new RegExp(`${CDATA.source}|<[a-z/!][^>]*>?`, 'is');

export function checkSelector(selector: string, flag: string): void {
  try {
    load('<p></p>').root().find(selector);
  } catch (error) {
    throw usageError(`${flag} is not a CSS selector: ${messageOf(error)}.`);
  }
}

export function selectionReader(selector: string): (page: string, isXhtml: boolean) => Selection {
  return (page, isXhtml) => {
    // An HTML parser takes `<script/>` for a start tag, and would read the rest of an XHTML page as its code.
    const html = isXhtml ? page.replace(CDATA, '<!---->').replace(SELF_CLOSING_TAG, '<$1$2></$1>') : page;
    const $ = loadDocument(html);
    if (!$) return { outcome: 'too-large' };
    const nodes = $.root().find(selector).toArray();
    if (nodes.length === 0) return { outcome: undefined };
    const shown = shownIn(nodes);
    const pieces = shown.filter(isText).flatMap((node) => piecesOf(node, html));
    const images = shown.filter(isTag).map(({ attribs }) => attribs['data-src'] ?? attribs.src ?? '');
    return { outcome: 'matched', main: { text: PIECE + pieces.join(PIECE), images } };
  };
}

/** The text nodes and images in the matches. A match inside another is read once. */
function shownIn(matches: readonly Element[]): AnyNode[] {
  const unread = new Set<AnyNode>(matches);
  const collect = (node: AnyNode, found: AnyNode[]): AnyNode[] => {
    unread.delete(node);
    if (isText(node) || (isTag(node) && node.name === 'img')) found.push(node);
    else if (isTag(node) && !NOT_SHOWN.has(node.name)) for (const child of node.children) collect(child, found);
    return found;
  };
  // The parser moves stray content out of a table. Fingerprints take it in the order in which it was written.
  const bySource = (a: AnyNode, b: AnyNode): number => (a.startIndex ?? 0) - (b.startIndex ?? 0);
  return matches.flatMap((match) => (unread.has(match) ? collect(match, []).sort(bySource) : []));
}

/**
 * Reads a text node from the page's source, by the same rules as parse.ts, so that a text is the same with a selector and
 * without. parse5's own text differs for a very long text, a `<textarea>` and CDATA.
 */
function piecesOf({ parent, startIndex, endIndex }: Text, html: string): string[] {
  // parse5's offset can be past a first line break or entity.
  const source = html.slice(html.lastIndexOf('>', (startIndex ?? 0) - 1) + 1, endIndex ?? 0);
  if (parent && isTag(parent) && RAW_TEXT.has(parent.name)) return [source];
  return source
    .split(IGNORED_MARKUP)
    .filter(Boolean)
    .map((piece) => decodeHTML(piece.slice(0, MAX_DECODED_CHARACTERS)).replaceAll('\0', ''));
}
