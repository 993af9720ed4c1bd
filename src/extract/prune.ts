// Builds the few elements that a crawler reads into a tree for cheerio. A whole DOM would cost several times as much.
import { Element, Text } from 'domhandler';
import { decodeHTML } from 'entities/decode';
import { CONTAINERS, type MainContent, MainText } from './main-text.ts';
import { newRoot } from './query.ts';
import { type ScanHandler, scan, type TextMode, vocabularyOf } from './scanner.ts';
import type { Source } from './source.ts';
import { SpanSet } from './span-set.ts';
import type { Attributes, Tag } from './tag.ts';

interface PruneOptions {
  /** In XHTML, `<script/>` is a whole element. */
  readonly xhtml: boolean;
  /** Also keep what the page embeds: images, videos, scripts, stylesheets and forms. */
  readonly resources: boolean;
}

interface Pruned {
  /** `a`, `area`, `frame` and `iframe`, without most repeats. A frame's `src` stands as its `href`. */
  readonly anchors: Element;
  /** `html`, `title`, `base`, `meta`, `link` and JSON-LD. `data-in` says `head`, `body` or `noscript`. */
  readonly metadata: Element;
  /** A `source` is a child of its `video` or `audio`. */
  readonly resources: Element;
  readonly hasScripts: boolean;
  readonly mainText: MainContent;
}

const ANCHOR = 1;
const METADATA = 2;
const RESOURCE = 4;
const CONTAINER = 8;
const RAW = 16;
const IN_HEAD = 32;
const SCOPE = 64;
const ROLES = new Map<string, number>();
for (const [role, names] of [
  [ANCHOR, ['a', 'area', 'frame', 'iframe']],
  [METADATA, ['html', 'base', 'meta', 'link']],
  [RESOURCE, ['img', 'source', 'video', 'audio', 'script', 'iframe', 'embed', 'form']],
  [CONTAINER, CONTAINERS],
  [RAW, ['script', 'style', 'title', 'textarea', 'xmp', 'iframe', 'noembed', 'noframes', 'plaintext']],
  [IN_HEAD, ['html', 'head', 'title', 'meta', 'link', 'script', 'style', 'base', 'noscript', 'template', 'noframes']],
  [SCOPE, ['template', 'noscript', 'svg', 'video', 'audio']],
] as const) {
  for (const name of names) ROLES.set(name, (ROLES.get(name) ?? 0) | role);
}

const VOCABULARY = vocabularyOf(ROLES);
/** Repeated links are dropped for this many values of `rel`. */
const MAX_RELS = 16;

export function prune(source: Source, options: PruneOptions): Pruned {
  const pruner = new Pruner(source, options);
  scan(source, VOCABULARY, pruner);
  const { anchors, metadata, resources, hasScripts, mainText } = pruner;
  return { anchors, metadata, resources, hasScripts, mainText: mainText.content() };
}

function append(parent: Element, name: string, attributes: Attributes): Element {
  const element = new Element(name, attributes, []);
  element.parent = parent;
  parent.children.push(element);
  return element;
}

class Pruner implements ScanHandler {
  readonly anchors = newRoot();
  readonly metadata = newRoot();
  readonly resources = newRoot();
  readonly mainText: MainText;
  hasScripts = false;
  readonly #source: Source;
  readonly #options: PruneOptions;
  /** By `rel`. */
  readonly #seenLinks = new Map<string, SpanSet>();
  /** `<head>` ends at the first element or text that does not belong in it, written or not. */
  #inHead = true;
  #inNoscript = false;
  #templates = 0;
  #svgs = 0;
  #player: Element | undefined;
  #awaitingText: Element | undefined;

  constructor(source: Source, options: PruneOptions) {
    this.#source = source;
    this.#options = options;
    this.mainText = new MainText(source);
  }

  open(tag: Tag): TextMode {
    const { roles } = tag;
    if (this.#inHead && !(roles & IN_HEAD) && !this.#inNoscript && this.#templates === 0) this.#inHead = false;
    if (roles === 0) return 'markup';
    const isEmpty = tag.isSelfClosing && (this.#options.xhtml || this.#svgs > 0 || tag.name === 'svg');
    if (this.#templates === 0) {
      if (roles & ANCHOR) this.#keepAnchor(tag);
      if (roles & CONTAINER && !isEmpty) this.mainText.open(tag);
      if (tag.name === 'img' && !this.#inNoscript) this.mainText.image(tag);
      if (roles & RESOURCE && this.#options.resources) this.#keepResource(tag);
      if (roles & METADATA && (this.#options.resources || tag.attribute('rel') !== 'stylesheet'))
        this.#keepMetadata(tag);
      if (roles & RAW && !isEmpty) this.#awaitText(tag);
    }
    if (roles & SCOPE && !isEmpty) this.#enterScope(tag);
    return roles & RAW && !isEmpty ? 'raw' : 'markup';
  }

  close({ name, roles }: Tag): void {
    if (roles & CONTAINER && this.#templates === 0) this.mainText.close(name);
    if (!(roles & SCOPE)) return;
    if (name === 'template') this.#templates = Math.max(0, this.#templates - 1);
    else if (name === 'svg') this.#svgs = Math.max(0, this.#svgs - 1);
    else if (name === 'noscript') this.#inNoscript = false;
    else this.#player = undefined;
  }

  text(start: number, end: number): void {
    if (this.#templates > 0 || this.#inNoscript) return;
    const { bytes } = this.#source;
    let first = start;
    while (first < end && (bytes[first] as number) <= 0x20) first++;
    if (first === end) return;
    this.#inHead = false;
    this.mainText.text(first, end);
  }

  raw({ name }: Tag, start: number, end: number): void {
    if (!this.#awaitingText) return;
    const text = this.#source.text(start, end);
    this.#awaitingText.children.push(new Text(name === 'title' ? decodeHTML(text) : text));
    this.#awaitingText = undefined;
  }

  #enterScope(tag: Tag): void {
    // A declarative shadow root is shown; any other template is inert.
    if (tag.name === 'template' && (this.#templates > 0 || !tag.attribute('shadowrootmode'))) this.#templates++;
    else if (tag.name === 'svg') this.#svgs++;
    else if (tag.name === 'noscript') this.#inNoscript = true;
  }

  #keepAnchor(tag: Tag): void {
    const isFrame = tag.name === 'iframe' || tag.name === 'frame';
    const rel = isFrame ? '' : (tag.attribute('rel') ?? '');
    if (!this.#seenLinks.has(rel) && this.#seenLinks.size < MAX_RELS)
      this.#seenLinks.set(rel, new SpanSet(this.#source));
    const href = tag.link(isFrame ? 'src' : 'href', this.#seenLinks.get(rel));
    if (href !== undefined) append(this.anchors, tag.name, { href, rel });
  }

  #keepResource(tag: Tag): void {
    const element = append((tag.name === 'source' && this.#player) || this.resources, tag.name, tag.attributes());
    if (tag.name === 'video' || tag.name === 'audio') this.#player = element;
  }

  #keepMetadata(tag: Tag): Element {
    const attributes = tag.attributes();
    attributes['data-in'] = this.#inNoscript ? 'noscript' : this.#inHead ? 'head' : 'body';
    return append(this.metadata, tag.name, attributes);
  }

  #awaitText(tag: Tag): void {
    if (tag.name === 'title' && this.#svgs === 0) this.#awaitingText = this.#keepMetadata(tag);
    if (tag.name !== 'script') return;
    if (/ld\+json/i.test(tag.attribute('type') ?? '')) this.#awaitingText = this.#keepMetadata(tag);
    else this.hasScripts = true;
  }
}
