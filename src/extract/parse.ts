// Builds a tree for cheerio from htmlparser2's tokens. The tree has only the elements that the run's queries name, each
// under the nearest such ancestor, since a whole DOM would cost more than all the rest of a crawl.

import { Element, Text } from 'domhandler';
import { decodeHTML } from 'entities/decode';
import type { TokenizerCallbacks } from 'htmlparser2';
import type { Keep } from './keep.ts';
import { MainContent } from './main-content.ts';
import { OpenElements, type TagType } from './nesting.ts';
import { mayNameRegion, REGION_TAGS, type Region, takesRegionName, WHOLE_PAGE } from './regions.ts';
import { StartTag } from './start-tag.ts';
import { mayHideItsEnd, tokenise, withoutHiddenEnds } from './tokenise.ts';

export interface Tree {
  /** In the order of the page. Each has `head` or `body` at the top of its ancestors, and a `startIndex`. */
  readonly elements: readonly Element[];
  readonly byName: ReadonlyMap<string, readonly Element[]>;
  readonly main: MainContent;
  /** Its framework streamed `link` elements after the head, and moves them there in the browser. They are in `head` here. */
  readonly hasLateLinks: boolean;
  /** The page has more elements and attributes than are kept. */
  readonly isCut: boolean;
}

/** What an open element hands down to its content. */
interface Scope {
  readonly parent: Element | undefined;
  readonly keepsText: boolean;
  readonly region: Region;
  /** `code` is the text of a script or style, `unseen` that of a title or noscript, and `inert` a template's content. */
  readonly content: 'shown' | 'unseen' | 'code' | 'inert';
}

export const MAX_DECODED_CHARACTERS = 10_000;
const NEXT_DATA = /<script[^<>]{0,200}>\(?self\.__next_f\b/;
const IN_HEAD = new Set('html head title meta link script style base noscript template noframes'.split(' '));

/** In XHTML, `<script/>` is a whole element. `onTag` sees every start tag, kept or not. */
export function htmlParser(keep: Keep): (html: string, isXhtml: boolean, onTag?: (tag: StartTag) => void) => Tree {
  const open = new OpenElements<Scope>({ parent: undefined, keepsText: false, region: WHOLE_PAGE, content: 'shown' });
  return (html, isXhtml, onTag) => {
    const build = (fed: string): TreeBuilder => {
      const builder = new TreeBuilder(html, keep, open, isXhtml, onTag);
      try {
        tokenise(fed, builder, isXhtml);
      } finally {
        open.closeAll();
      }
      return builder;
    };
    // Few pages have such a script, so they are read twice rather than all searched for one.
    const first = build(html);
    const builder = first.mayHaveHiddenEnd && !isXhtml && !onTag ? build(withoutHiddenEnds(html)) : first;
    const { elements, byName, main, nodes, hasLateLinks } = builder;
    return { elements, byName, main, hasLateLinks, isCut: nodes > keep.maxNodes };
  };
}

function append(parent: Element, child: Element | Text): void {
  child.parent = parent;
  // Most elements have one child, and `push` would make room for 17.
  if (parent.children.length === 0) parent.children = [child];
  else parent.children.push(child);
}

class TreeBuilder implements TokenizerCallbacks {
  readonly elements: Element[] = [];
  readonly byName = new Map<string, Element[]>();
  readonly main: MainContent;
  nodes = 0;
  hasLateLinks = false;
  mayHaveHiddenEnd = false;
  #streamsMetadata: boolean | undefined;
  readonly #html: string;
  readonly #keep: Keep;
  readonly #isXhtml: boolean;
  readonly #tag: StartTag;
  readonly #onTag: ((tag: StartTag) => void) | undefined;
  readonly #open: OpenElements<Scope>;
  readonly #keys = new Set<string>();
  readonly #head = new Element('head', {}, []);
  readonly #body = new Element('body', {}, []);
  readonly #noscript: TagType;
  #type: TagType;
  #tagStart = 0;
  /** `<head>` ends at the first element or text that does not belong in it, whether or not its tags are written. */
  #top = this.#head;

  constructor(html: string, keep: Keep, open: OpenElements<Scope>, isXhtml: boolean, onTag?: (tag: StartTag) => void) {
    this.#onTag = onTag;
    this.main = new MainContent(html);
    this.#open = open;
    this.#type = open.typeOf('html');
    this.#noscript = open.typeOf('noscript');
    this.#html = html;
    this.#keep = keep;
    this.#isXhtml = isXhtml;
    this.#tag = new StartTag(html);
  }

  get isForeign(): boolean {
    return this.#open.isForeign;
  }

  /** True keeps the tokenizer from reading an element as raw text. Nothing that starts in a `noscript` may run past its end. */
  isInForeignContext(): boolean {
    return this.#open.isForeign || this.#noscript.innermost > 0;
  }

  onopentagname(start: number, end: number): void {
    this.#type = this.#open.typeAt(this.#html, start, end);
    this.#tagStart = start - 1;
    this.#tag.clear();
  }

  onattribname(start: number, end: number): void {
    this.#tag.addName(start, end);
  }

  onattribdata(start: number, end: number): void {
    this.#tag.addValue(start, end);
  }

  onopentagend(): void {
    this.#start(this.#type, false);
  }

  onselfclosingtag(): void {
    this.#start(this.#type, true);
  }

  onclosetag(start: number, end: number): void {
    this.#open.end(this.#open.typeAt(this.#html, start, end));
    this.main.close(this.#open.depth);
  }

  ontext(start: number, end: number): void {
    const { parent, keepsText, region, content } = this.#open.value;
    if (keepsText && parent && content !== 'inert' && ++this.nodes <= this.#keep.maxNodes) {
      const text = this.#html.slice(start, end);
      // `replaceAll` also makes V8 flatten the decoded string, which would otherwise take ten times the memory.
      const shown = (): string => decodeHTML(text.slice(0, MAX_DECODED_CHARACTERS)).replaceAll('\0', '');
      append(parent, new Text(content === 'code' ? text : shown()));
    }
    if (content === 'code') this.mayHaveHiddenEnd ||= mayHideItsEnd(this.#html.slice(start, end));
    if (content !== 'shown') return;
    let first = start;
    while (first < end && this.#html.charCodeAt(first) <= 0x20) first++;
    if (first === end) return;
    this.#top = this.#body;
    this.main.addText(region, first, end);
  }

  oncomment(start: number, end: number, closingDashes: number): void {
    if (end - start <= 4) this.main.comment(this.#html.slice(start, end - closingDashes), this.#open.depth);
  }

  onattribentity(): void {}
  onattribend(): void {}
  oncdata(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  #start(type: TagType, isSelfClosing: boolean): void {
    const { name } = type;
    this.#onTag?.(this.#tag);
    this.#open.makeWayFor(type);
    const outer = this.#open.value;
    if (this.#top === this.#head && outer.content === 'shown' && !IN_HEAD.has(name)) this.#top = this.#body;
    // Most elements are not kept and change no region, so they only go on the stack.
    type.isPlain ??= !(
      this.#keep.hasTag(name) ||
      type.isVoid ||
      type.isRawText ||
      IN_HEAD.has(name) ||
      name === 'body' ||
      REGION_TAGS.has(name) ||
      !takesRegionName(name)
    );
    if (type.isPlain && !isSelfClosing && !this.#hasKeptAttribute() && !mayNameRegion(this.#tag)) {
      this.#open.push(type, outer);
      return;
    }
    if (name === 'head') return;
    const element = outer.content === 'inert' ? undefined : this.#elementFor(name, outer);
    if (name === 'img' && outer.content === 'shown') this.main.addImage(outer.region, this.#tag);
    if (name === 'input' && outer.content === 'shown') this.main.addInput(outer.region, this.#tag);
    const isEmpty = isSelfClosing && (this.#isXhtml || this.#open.isForeign || type.startsForeign);
    if (isEmpty || type.isVoid || name === 'html' || name === 'body') return;

    const region =
      name === 'a'
        ? outer.region
        : this.main.open(outer.region, name, this.#tag, this.#open.depth, outer.content === 'shown');
    const content = this.#contentOf(type, outer);
    const isPlain = !element && region === outer.region && content === outer.content;
    const keepsText =
      (outer.keepsText && content === outer.content) || (element !== undefined && this.#keep.hasTextOf(name));
    this.#open.push(type, isPlain ? outer : { parent: element ?? outer.parent, keepsText, region, content });
  }

  #elementFor(name: string, { parent }: Scope): Element | undefined {
    if (!this.#keep.hasTag(name) && !this.#hasKeptAttribute()) return undefined;
    const key =
      this.nodes > this.#keep.maxNodes || this.#open.isForeign ? undefined : this.#keep.keys?.get(name)?.(this.#tag);
    if (key !== undefined && this.#keys.size === this.#keys.add(key).size && !this.#hasKeptAttribute())
      return undefined;
    this.nodes += 1 + this.#tag.attributeCount;
    if (this.nodes > this.#keep.maxNodes) return undefined;
    const element =
      name === 'body'
        ? Object.assign(this.#body, { attribs: this.#tag.all() })
        : new Element(name, this.#tag.all(), []);
    element.startIndex = this.#tagStart;
    if (element !== this.#body)
      append(name === 'link' && this.#isLateLink(element) ? this.#head : (parent ?? this.#top), element);
    this.elements.push(element);
    const sameName = this.byName.get(name);
    if (sameName) sameName.push(element);
    else this.byName.set(name, [element]);
    return element;
  }

  /** Next sends slow metadata as children of `body`. */
  #isLateLink({ attribs }: Element): boolean {
    if (this.#top !== this.#body || this.#open.depth > 0) return false;
    this.#streamsMetadata ??= NEXT_DATA.test(this.#html);
    this.hasLateLinks ||= this.#streamsMetadata && /canonical|alternate/i.test(attribs.rel ?? '');
    return this.#streamsMetadata;
  }

  #hasKeptAttribute(): boolean {
    for (const name of this.#keep.attributes) if (this.#tag.get(name) !== undefined) return true;
    return false;
  }

  #contentOf({ name, isRawText }: TagType, { content }: Scope): Scope['content'] {
    // A declarative shadow root is shown; any other template is inert.
    if (content === 'inert' || (name === 'template' && !this.#tag.get('shadowrootmode'))) return 'inert';
    if (isRawText) return name === 'title' ? 'unseen' : 'code';
    return name === 'noscript' ? 'unseen' : content;
  }
}
