// Guesses which text is a page's own: what is in `<main>` if there is one, less the site's frame and what stands beside it.

import { decodeHTML } from 'entities/decode';
import { newCandidate, outweighs, type TextCandidate, wholeTextOf } from './candidate.ts';
import { type Region, regionInside } from './regions.ts';
import { ASIDE_HEADING } from './restless-text.ts';
import type { StartTag } from './start-tag.ts';
import { wordsIn } from './word-list.ts';

export interface MainText {
  /** Each piece starts with `PIECE`. */
  readonly text: string;
  /** The addresses of the images in the text. */
  readonly images: readonly string[];
  readonly hasPassword?: boolean;
  /** Where the last of the text stands in the page, unless a selector chose it. */
  readonly end?: number;
}

/** A stretch that no one element marks: what follows a heading such as "Related posts", or React's fallback. */
interface Skip {
  /** It ends with the element at this depth, or at a heading of this level or above. */
  depth: number;
  readonly level: number;
  isEmpty: boolean;
}

/** A part of the page that React left a place for, and never sent. */
export interface MissingPart {
  readonly slot?: string;
  /** Set where it had thrown before the page began to be sent. */
  readonly digest?: string;
  /** It stands in the page's content, which has next to nothing else. */
  readonly isContent: boolean;
}

/** Stands before each piece of text. It is white space to every pattern, and also marks where a passage ends. */
export const PIECE = '\f';
/** A heading, a breadcrumb and a word on loading come to fewer words than this. */
const FEWEST_WORDS_OF_CONTENT = 15;
const MAX_TEXT_CHARACTERS = 4_000_000;
/** A piece of text counts as at least this many characters, for the memory that it takes. */
const SMALLEST_PIECE = 8;
const MAX_IMAGES = 10_000;
const MAX_SLOTS = 1000;
const MAX_HEADING_CHARACTERS = 80;
/** Keeps a number and a following heading "Comments" from being read as a counter. The fingerprint drops it like a space. */
const BEFORE_HEADING = ` \x01${PIECE}`;
/** React marks a place with `<template id="B:1">` or `P:1`, and later sends `<div hidden id="S:1">` for it. */
const STREAMED_ID = /^\S*([BPS]):([\da-f]+)$/;

/** Gathers a page's text and images by region. `depth` is always the number of open elements. */
export class MainContent {
  /** What is in `<main>`, what is outside it, and what is likely the frame. */
  readonly #candidates = [newCandidate(), newCandidate(), newCandidate()];
  /** Inside `<main>` and outside it: the blocks that are set aside only for their class, id or heading. */
  readonly #setAside = [newCandidate(), newCandidate()];
  readonly #slots = new Map<string, { region: Region; block: TextCandidate }>();
  readonly #missing = new Map<string, { region: Region; slot?: string; digest?: string }>();
  readonly #html: string;
  #size = 0;
  #hasMain = false;
  #h1: { readonly depth: number } | undefined;
  #h1Text = '';
  #heading: Skip | undefined;
  /** The text so far of the heading that is open. */
  #headingText = '';
  #skip: Skip | undefined;

  constructor(html: string) {
    this.#html = html;
  }

  /** Returns the region inside an element that starts. */
  open(outer: Region, name: string, tag: StartTag, depth: number, isShown: boolean): Region {
    const level = name.length === 2 && name[0] === 'h' ? Number(name[1]) : 0;
    if (level > 0) {
      if (this.#skip && level <= this.#skip.level) this.#skip = undefined;
      if (level === 1 && outer.aside && !outer.isInArticle) outer.aside.holdsTitle = true;
      // A form above the page's heading stands beside the content.
      if (level === 1) this.#candidateFor(outer, false).hasPassword = false;
      this.#h1 = level === 1 ? { depth } : undefined;
      this.#headingText = '';
      this.#heading = level > 1 ? { depth, level, isEmpty: true } : undefined;
      return outer;
    }
    const mayStream = name === 'template' || this.#slots.size > 0;
    const [, kind, slot = ''] = (mayStream && STREAMED_ID.exec(tag.get('id')?.slice(-40) ?? '')) || [];
    const digest = name === 'template' ? tag.get('data-dgst') : undefined;
    if (digest !== undefined && this.#missing.size < MAX_SLOTS)
      this.#missing.set(`at ${this.#missing.size}`, { region: outer, digest });
    if (kind === 'S') this.#missing.delete(slot);
    if (kind === 'S') return this.#slots.get(slot)?.region ?? outer;
    if (kind && this.#slots.size < MAX_SLOTS) this.#addSlot(outer, slot);
    const region = regionInside(outer, name, tag);
    this.#hasMain ||= isShown && region.isInMain;
    return region;
  }

  close(depth: number): void {
    if (this.#heading && depth <= this.#heading.depth) this.#heading = undefined;
    if (this.#h1 && depth <= this.#h1.depth) this.#h1 = undefined;
    const skip = this.#skip;
    if (!skip || depth >= skip.depth) return;
    // A heading often has a wrapper of its own, and the items come after that.
    if (skip.isEmpty && skip.level > 0) Object.assign(skip, { depth, isEmpty: false });
    else this.#skip = undefined;
  }

  comment(text: string, depth: number): void {
    if (text === '$?') this.#skip ??= { depth, level: 0, isEmpty: false };
    else if (text === '/$' && this.#skip?.level === 0) this.#skip = undefined;
  }

  addText(region: Region, start: number, end: number): void {
    const room = MAX_TEXT_CHARACTERS - this.#size;
    if (room <= 0 || region.frame === 'yes') return;
    const text = this.#html.slice(start, Math.min(end, start + room));
    const heading = this.#heading;
    const isHeadingStart = heading !== undefined && this.#headingText === '';
    if (heading && (!this.#skip || this.#skip === heading)) {
      this.#headingText = `${this.#headingText} ${text.slice(0, MAX_HEADING_CHARACTERS)}`.slice(
        0,
        MAX_HEADING_CHARACTERS,
      );
      this.#skip = ASIDE_HEADING.test(this.#headingText.trim()) ? heading : undefined;
    } else if (this.#skip) this.#skip.isEmpty = false;
    this.#size += Math.max(end - start, SMALLEST_PIECE);
    const piece = `${isHeadingStart ? BEFORE_HEADING : PIECE}${text}`;
    this.#textFor(region, this.#skip !== undefined).text += piece;
    this.#candidateFor(region, this.#skip !== undefined).end = end;
    const block = this.#setAsideFor(region);
    if (block) block.text += piece;
    else if (this.#h1 && region.frame === 'no' && region.isInMain === this.#hasMain) this.#h1Text += piece;
  }

  addImage(region: Region, tag: StartTag): void {
    if (region.frame === 'yes') return;
    const src = tag.get('data-src') ?? tag.get('src') ?? '';
    for (const holder of [this.#candidateFor(region, this.#skip !== undefined), this.#setAsideFor(region)])
      if (holder && holder.images.length < MAX_IMAGES) holder.images.push(src);
  }

  addInput(region: Region, tag: StartTag): void {
    if (region.frame !== 'yes' && tag.get('type')?.toLowerCase() === 'password')
      this.#candidateFor(region, this.#skip !== undefined).hasPassword = true;
  }

  read(): MainText {
    const place = this.#hasMain ? 0 : 1;
    const [content, aside] = [this.#candidates[place], this.#setAside[place]] as [TextCandidate, TextCandidate];
    const own = wholeTextOf(content);
    const isAsideContent = content.images.length === 0 && outweighs(aside, own, this.#h1Text);
    const { text, images } = isAsideContent
      ? { text: own + aside.text, images: aside.images }
      : { text: own, images: content.images };
    return {
      text: decodeHTML(text),
      images,
      hasPassword: content.hasPassword,
      end: isAsideContent ? undefined : content.end,
    };
  }

  missingParts(): MissingPart[] {
    if (this.#missing.size === 0) return [];
    const [inMain = 0, outside = 0] = this.#candidates.map(
      (candidate) => wordsIn(wholeTextOf(candidate).slice(0, 10_000)).length,
    );
    return Array.from(this.#missing.values(), ({ region: { frame, aside, isInMain }, ...part }) => {
      const words = isInMain ? inMain : inMain > 0 ? Number.POSITIVE_INFINITY : outside;
      return { ...part, isContent: frame === 'no' && !aside && words < FEWEST_WORDS_OF_CONTENT };
    });
  }

  #addSlot(region: Region, slot: string): void {
    const block = newCandidate();
    const holder = this.#textFor(region, (this.#skip?.level ?? 0) > 0);
    holder.slots.push({ at: holder.text.length, block });
    this.#missing.set(slot, { region, slot });
    this.#slots.set(slot, { region: { ...region, slot }, block });
  }

  #textFor(region: Region, isSkipped: boolean): TextCandidate {
    const candidate = this.#candidateFor(region, isSkipped);
    const slot = region.slot === undefined ? undefined : this.#slots.get(region.slot);
    return slot && this.#candidateFor(slot.region, false) === candidate ? slot.block : candidate;
  }

  /** Undefined for what is content anyway, and for what never is. React's fallback is a skip of level 0. */
  #setAsideFor({ frame, aside, isInMain, isNeverContent }: Region): TextCandidate | undefined {
    const isSetAside = this.#skip !== undefined || frame === 'likely' || aside?.holdsTitle === false;
    return isSetAside && !isNeverContent && this.#skip?.level !== 0 ? this.#setAside[isInMain ? 0 : 1] : undefined;
  }

  #candidateFor({ frame, isInMain, aside }: Region, isSkipped: boolean): TextCandidate {
    const isAside = isSkipped || aside?.holdsTitle === false;
    return this.#candidates[frame !== 'no' || isAside ? 2 : isInMain ? 0 : 1] as TextCandidate;
  }
}
