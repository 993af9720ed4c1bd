import { attributesOf, type Tag } from './scanner.ts';

type Region = 'main' | 'article' | 'chrome';

/** Elements that authors close, so that counting start and end tags finds their end. */
export const CONTAINERS = ['main', 'article', 'nav', 'header', 'footer', 'aside', 'div', 'section', 'ul', 'table'];
const HINT = /role|nav|menu|header|footer|sidebar|masthead|breadcrumb|cookie/i;
const NAVIGATION_NAME =
  /(?:^|\s)(?:(?:site|main|top|sub|global|primary)[-_]?)?(?:nav|navbar|navigation|menu|breadcrumbs?|cookie[-_]?(?:banner|notice))(?:\s|$)/i;
const FRAME_NAME = /(?:^|\s)(?:(?:site|global|nav)[-_]?)?(?:header|footer|sidebar|masthead)(?:\s|$)/i;
const MAX_OPEN_REGIONS = 32;

/**
 * Guesses which text is the page's own: what is in `<main>` if there is one, less the site's navigation, header and
 * footer. Regions are followed by counting tags of one name, so no nesting makes it slow.
 */
export class MainText {
  readonly #html: string;
  readonly #open: { name: string; region: Region; depth: number }[] = [];
  readonly #depths: Record<Region, number> = { main: 0, article: 0, chrome: 0 };
  /** Starts and ends, in turn. */
  readonly #inside: number[] = [];
  readonly #outside: number[] = [];

  constructor(html: string) {
    this.#html = html;
  }

  /** For each of `CONTAINERS`. */
  open(tag: Tag): void {
    const innermost = this.#open.findLast(({ name }) => name === tag.name);
    const region = this.#open.length < MAX_OPEN_REGIONS ? this.#regionOf(tag) : undefined;
    if (region) {
      this.#open.push({ name: tag.name, region, depth: 1 });
      this.#depths[region]++;
    } else if (innermost) innermost.depth++;
  }

  close(name: string): void {
    const at = this.#open.findLastIndex((open) => open.name === name);
    const innermost = this.#open[at];
    if (!innermost || --innermost.depth > 0) return;
    for (const { region } of this.#open.splice(at)) this.#depths[region]--;
  }

  text(start: number, end: number): void {
    if (this.#depths.chrome === 0) (this.#depths.main > 0 ? this.#inside : this.#outside).push(start, end);
  }

  /** Starts and ends of the main text's pieces, in turn. */
  ranges(): readonly number[] {
    return this.#inside.length > 0 ? this.#inside : this.#outside;
  }

  #regionOf(tag: Tag): Region | undefined {
    const { name } = tag;
    if (name === 'main') {
      // A wrapper whose class only sounds like a menu must not hide the content inside it.
      for (const { region } of this.#open.splice(0)) this.#depths[region]--;
      return name;
    }
    if (name === 'article') return name;
    const inContent = this.#depths.main + this.#depths.article > 0;
    if (name === 'nav') return 'chrome';
    if (name === 'header') return inContent ? undefined : 'chrome';
    if (name === 'footer') return this.#depths.article > 0 ? undefined : 'chrome';
    if (name === 'aside') return inContent ? undefined : 'chrome';
    if (tag.start === tag.end || !HINT.test(this.#html.slice(tag.start, tag.end))) return undefined;
    const { role = '', id = '', class: classes = '' } = attributesOf(this.#html, tag);
    if (role === 'main') return role;
    const names = `${id} ${classes}`;
    const isChrome = /^(?:navigation|banner|contentinfo|search)$/.test(role) || NAVIGATION_NAME.test(names);
    return isChrome || (!inContent && FRAME_NAME.test(names)) ? 'chrome' : undefined;
  }
}
