import { DomHandler } from 'domhandler';
import { Parser } from 'htmlparser2';
import { messageOf, usageError } from '../errors.ts';
import { newRoot, select } from './query.ts';

/** As in Chromium. The parser's work for each tag grows with the depth, so deeper pages are left to the guess. */
const MAX_DEPTH = 512;

/** It also keeps a stack of these, which grows when they close themselves. */
const FOREIGN = /^(?:svg|math|m[ions]|mtext|annotation-xml|foreignobject|desc|title)$/;
const MAX_FOREIGN = 20_000;

class TooDeep extends Error {}

class ShallowHandler extends DomHandler {
  #foreign = 0;

  override onopentag(name: string, attribs: Record<string, string>): void {
    if (this.tagStack.length > MAX_DEPTH || (FOREIGN.test(name) && ++this.#foreign > MAX_FOREIGN)) throw new TooDeep();
    super.onopentag(name, attribs);
  }
}

/** The text of the elements that `--content-selector` names. Only this needs a whole DOM. Nothing when none matches. */
export function selectedText(html: string, selector: string): string | undefined {
  const handler = new ShallowHandler();
  try {
    new Parser(handler).end(html);
  } catch (error) {
    if (error instanceof TooDeep) return undefined;
    throw error;
  }
  const root = newRoot();
  root.children = handler.dom;
  for (const node of handler.dom) node.parent = root;
  const matches = select(root, selector);
  if (matches.length === 0) return undefined;
  const matched = new Set(matches);
  const pieces: string[] = [];
  const collect = (node: DomHandler['dom'][number], inside: boolean): void => {
    if (node.type === 'text' && inside) pieces.push(node.data);
    if (node.type !== 'tag' || node.name === 'template' || node.name === 'noscript') return;
    for (const child of node.children) collect(child, inside || matched.has(node));
  };
  for (const node of handler.dom) collect(node, false);
  return pieces.join(' ');
}

export function checkSelector(selector: string, flag: string): void {
  try {
    selectedText('<p></p>', selector);
  } catch (error) {
    throw usageError(`${flag} is not a CSS selector: ${messageOf(error)}.`);
  }
}
