// A page as a browser would build it, for a user's selector. Limits keep it within a heap of 256 MB.
import { type CheerioAPI, load } from 'cheerio';
import type { Document } from 'domhandler';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { MAX_DEPTH } from './nesting.ts';
import { htmlParser } from './parse.ts';
import { MAX_ATTRIBUTES } from './start-tag.ts';

/** parse5 builds strings one character at a time, which takes up to 56 bytes for each. */
const MAX_CHARACTERS = 1_500_000;
/** Elements, attributes and comments together. */
const MAX_NODES = 100_000;
/** Searching this many siblings takes about as long as making one node. */
const SIBLINGS_PER_NODE = 1000;
/** The scan of start tags does not see the attributes of an end tag, which parse5 reads just as slowly. */
const HUGE_END_TAG = /<\/[a-z][^<>]{5000}/i;

class PastLimit extends Error {}

const scanTags = htmlParser({ hasTag: () => false, hasTextOf: () => false, attributes: [], maxNodes: 0 });

/** Returns undefined for a page that is past a limit. Text nodes and images have their offsets in `html`. */
export function loadDocument(html: string): CheerioAPI | undefined {
  if (html.length > MAX_CHARACTERS || HUGE_END_TAG.test(html)) return undefined;
  try {
    // parse5 compares each attribute of a tag with all the earlier ones, before the adapter can stop it.
    scanTags(html, false, ({ attributeCount }) => {
      if (attributeCount >= MAX_ATTRIBUTES) throw new PastLimit();
    });
    // Without scripting, what is in `<noscript>` becomes elements that a selector can match.
    return load(html, { treeAdapter: limitedAdapter(), scriptingEnabled: false, sourceCodeLocationInfo: true });
  } catch (error) {
    if (error instanceof PastLimit) return undefined;
    throw error;
  }
}

/** Nodes are counted as they are made, since the parser reopens unclosed tags such as `<b>` in every later paragraph. */
function limitedAdapter(): typeof adapter {
  let nodes = 0;
  let depth = 0;
  const count = (added: number): void => {
    nodes += added;
    if (nodes > MAX_NODES) throw new PastLimit();
  };
  return {
    ...adapter,
    createElement(name, namespace, attributes) {
      count(1 + attributes.length);
      return adapter.createElement(name, namespace, attributes);
    },
    createCommentNode(text) {
      count(1);
      return adapter.createCommentNode(text);
    },
    // Moving stray content out of a table searches all of the table's siblings, so that work counts too.
    insertBefore(parent, node, table) {
      count(parent.children.length / SIBLINGS_PER_NODE);
      adapter.insertBefore(parent, node, table);
    },
    insertTextBefore(parent, text, table) {
      count(parent.children.length / SIBLINGS_PER_NODE);
      adapter.insertTextBefore(parent, text, table);
    },
    onItemPush() {
      if (++depth > MAX_DEPTH) throw new PastLimit();
    },
    onItemPop() {
      depth--;
    },
    // A declarative shadow root is shown. The content of any other template is left out of the document.
    setTemplateContent() {},
    getTemplateContent: (template) =>
      (template.attribs.shadowrootmode ? template : adapter.createDocumentFragment()) as Document,
    // Only the two offsets are kept, since parse5's full locations would double the memory.
    setNodeSourceCodeLocation(node, location) {
      node.startIndex ??= location?.startOffset ?? null;
      node.endIndex = location?.endOffset ?? null;
    },
  };
}
