// Which elements are open at a point in a page: the part of the HTML standard's tree construction (section 13.2.6) that
// decides where an element ends. Every step takes constant time, whatever the markup.

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const VOID = names('area base br col embed frame hr img input link meta param source track wbr');
const RAW_TEXT = names('script style title textarea xmp iframe noembed noframes plaintext');
const ENDS_PARAGRAPH = names(`address article aside blockquote center dd details dialog div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hr li main menu nav ol p pre section table ul xmp`);
const OTHER_BLOCKS = names('button caption noscript select tbody td tfoot th thead tr');
/** No end tag of an outer element closes these. `main` is among them since a stray `</div>` in content is common. */
const BOUNDARIES = names('main table template');
/** The elements of SVG and MathML whose content is HTML again. */
const HOLDS_HTML = { svg: names('foreignobject desc title'), math: names('mi mo mn ms mtext') };
const ENDS_FOREIGN =
  names(`b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li
  listing menu meta nobr ol p pre ruby s small span strike strong sub sup table tt u ul var`);
/** The open elements that a start tag closes, unless one of `within` was opened after them. */
const IMPLIED_ENDS: Readonly<Record<string, { closes: readonly string[]; within: readonly string[] }>> = {
  a: { closes: ['a'], within: ['svg'] },
  li: { closes: ['li'], within: ['ul', 'ol', 'menu'] },
  dt: { closes: ['dt', 'dd'], within: ['dl'] },
  dd: { closes: ['dt', 'dd'], within: ['dl'] },
  td: { closes: ['td', 'th'], within: [] },
  th: { closes: ['td', 'th'], within: [] },
  tr: { closes: ['tr', 'td', 'th'], within: [] },
  option: { closes: ['option'], within: [] },
};
const KNOWN = new Set([
  ...VOID,
  ...RAW_TEXT,
  ...ENDS_PARAGRAPH,
  ...OTHER_BLOCKS,
  ...ENDS_FOREIGN,
  ...BOUNDARIES,
  'a',
  'svg',
  'math',
]);
/** Chromium's limit. Inline elements stop at half of it, since old pages often leave them unclosed. */
export const MAX_DEPTH = 512;
const MAX_TAG_NAMES = 2000;
const RECENT_NAMES = 1021;

/** Copies a name, since a slice of a page keeps the whole page in memory. V8 interns property names, so the copy also compares quickly. */
function ownCopyOf(name: string): string {
  return Object.keys({ [name]: 0 })[0] as string;
}

/** What is known about a tag name. */
export class TagType {
  readonly name: string;
  readonly isVoid: boolean;
  readonly isRawText: boolean;
  readonly isBlock: boolean;
  readonly isBoundary: boolean;
  readonly endsParagraph: boolean;
  readonly endsForeign: boolean;
  readonly startsForeign: 'svg' | 'math' | undefined;
  readonly impliedEnds: (typeof IMPLIED_ENDS)[string] | undefined;
  /** `impliedEnds` with its names looked up. */
  impliedTypes: { readonly closes: readonly TagType[]; readonly within: readonly TagType[] } | undefined;
  /** The depth of the innermost open element of this type, or 0. */
  innermost = 0;
  /** The caller's cache: true if an element of this type only needs to go on the stack. */
  isPlain: boolean | undefined;

  constructor(name: string) {
    this.name = ownCopyOf(name);
    this.isVoid = VOID.has(name);
    this.isRawText = RAW_TEXT.has(name);
    this.endsParagraph = ENDS_PARAGRAPH.has(name);
    this.isBoundary = BOUNDARIES.has(name);
    this.isBlock = this.endsParagraph || this.isBoundary || OTHER_BLOCKS.has(name);
    this.endsForeign = ENDS_FOREIGN.has(name);
    this.startsForeign = name === 'svg' || name === 'math' ? name : undefined;
    this.impliedEnds = Object.hasOwn(IMPLIED_ENDS, name) ? IMPLIED_ENDS[name] : undefined;
  }
}

const NO_TYPE = new TagType('');

/**
 * The stack of open elements, each with a value of the caller's. It is reused across pages, to cache tag names. A page
 * opens thousands of elements, so the stack is a few arrays by depth and makes no object for any.
 */
export class OpenElements<T> {
  depth = 0;
  readonly #types = new Map<string, TagType>();
  /** The names as they were last written, by a hash, so that no string need be made of a tag's name. */
  readonly #recent = Array.from({ length: RECENT_NAMES }, () => ({ written: '', type: NO_TYPE }));
  #paragraph = this.typeOf('p');
  readonly #open: TagType[] = Array(MAX_DEPTH + 2).fill(NO_TYPE);
  readonly #values: T[];
  /** What an element's children are, if not HTML. */
  readonly #foreign: TagType['startsForeign'][] = Array(MAX_DEPTH + 2).fill(undefined);
  /** The depths of the next open element of the same type, and of the nearest block and boundary, the element itself included. */
  readonly #sameTypeDepth = new Int16Array(MAX_DEPTH + 2);
  readonly #blockDepth = new Int16Array(MAX_DEPTH + 2);
  readonly #boundaryDepth = new Int16Array(MAX_DEPTH + 2);

  constructor(value: T) {
    this.#values = [value];
  }

  closeAll(): void {
    while (this.depth > 0) this.#pop();
    this.#values.length = 1;
    if (this.#types.size < MAX_TAG_NAMES / 2) return;
    this.#types.clear();
    for (const recent of this.#recent) recent.written = '';
    this.#paragraph = this.typeOf('p');
  }

  get value(): T {
    return this.#values[this.depth] as T;
  }

  get isForeign(): boolean {
    return this.#foreign[this.depth] !== undefined;
  }

  typeAt(html: string, start: number, end: number): TagType {
    const hash = (html.charCodeAt(start) * 31 + html.charCodeAt(end - 1)) * 31 + end - start;
    const recent = this.#recent[hash % RECENT_NAMES] as { written: string; type: TagType };
    let at = recent.written.length === end - start ? start : -1;
    while (at >= 0 && at < end && html.charCodeAt(at) === recent.written.charCodeAt(at - start)) at++;
    if (at !== end) {
      recent.written = ownCopyOf(html.slice(start, end));
      recent.type = this.typeOf(recent.written);
    }
    return recent.type;
  }

  typeOf(written: string): TagType {
    let type = this.#types.get(written);
    if (type) return type;
    const name = written.toLowerCase();
    // Past the limit, a made-up name is an inline element like any other.
    if (this.#types.size >= MAX_TAG_NAMES && !KNOWN.has(name)) return this.#types.get(name) ?? this.typeOf('span');
    type = name === written ? new TagType(name) : this.typeOf(name);
    if (this.#types.size < MAX_TAG_NAMES || name === written) this.#types.set(written, type);
    return type;
  }

  /** Closes what a start tag of this type ends. Call it before `push`. */
  makeWayFor(type: TagType): void {
    if (type.endsForeign) this.#leaveForeign();
    if (this.isForeign) return;
    if (type.endsParagraph) this.#close(this.#paragraph);
    if (!type.impliedEnds) return;
    type.impliedTypes ??= {
      closes: Array.from(type.impliedEnds.closes, (name) => this.typeOf(name)),
      within: Array.from(type.impliedEnds.within, (name) => this.typeOf(name)),
    };
    const { closes, within } = type.impliedTypes;
    for (const closed of closes)
      if (closed.innermost > 0 && !within.some((list) => list.innermost > closed.innermost)) this.#close(closed);
  }

  push(type: TagType, value: T): void {
    const parent = this.depth;
    if (parent >= (type.isRawText ? MAX_DEPTH + 1 : type.isBlock ? MAX_DEPTH : MAX_DEPTH / 2)) return;
    const depth = ++this.depth;
    const foreign = this.#foreign[parent];
    this.#open[depth] = type;
    this.#values[depth] = value;
    this.#foreign[depth] = foreign && HOLDS_HTML[foreign].has(type.name) ? undefined : (foreign ?? type.startsForeign);
    this.#sameTypeDepth[depth] = type.innermost;
    this.#blockDepth[depth] = type.isBlock ? depth : (this.#blockDepth[parent] as number);
    this.#boundaryDepth[depth] = type.isBoundary ? depth : (this.#boundaryDepth[parent] as number);
    type.innermost = depth;
  }

  end(type: TagType): void {
    if (type === this.#paragraph) this.#leaveForeign();
    this.#close(type);
  }

  #close({ innermost, isBlock, isBoundary }: TagType): void {
    const nearest = (isBlock ? this.#boundaryDepth : this.#blockDepth)[this.depth] as number;
    if (innermost === 0 || (!isBoundary && innermost < nearest)) return;
    while (this.depth >= innermost) this.#pop();
  }

  #leaveForeign(): void {
    while (this.isForeign) this.#pop();
  }

  #pop(): void {
    (this.#open[this.depth] as TagType).innermost = this.#sameTypeDepth[this.depth--] as number;
  }
}
