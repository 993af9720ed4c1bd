import type { Source } from './source.ts';
import { SpanSet } from './span-set.ts';
import type { Tag } from './tag.ts';

/** `doubtful` is chrome by its class or id alone. */
type Region = 'main' | 'article' | 'chrome' | 'doubtful';

export interface MainContent {
  /** The starts and ends of the text's pieces, in turn. */
  readonly ranges: readonly number[];
  /** The addresses of its images. */
  readonly images: readonly string[];
}

interface OpenRegion {
  readonly name: string;
  readonly region: Region;
  /** Open elements of this name, the region's own included. */
  depth: number;
}

/** Elements that authors close, so that counting start and end tags finds their end. */
export const CONTAINERS = ['main', 'article', 'nav', 'header', 'footer', 'aside', 'div', 'section', 'ul', 'table'];
/** A quick look that rules out most names. */
const HINT = /nav|menu|bread|cookie|head|foot|side/i;
const NAVIGATION_NAME =
  /(?:^|\s)(?:(?:site|main|top|sub|global|primary)[-_]?)?(?:nav|navbar|navigation|breadcrumbs?|cookie[-_]?(?:banner|notice))(?:\s|$)/i;
/** Inside the content, these are a dish list or an article's own header. */
const FRAME_NAME =
  /(?:^|\s)(?:(?:site|global|nav|main|top|primary)[-_]?)?(?:header|(?:page[-_]?)?footer|sidebar|masthead|menu)(?:\s|$)/i;
const CHROME_ROLES = ['navigation', 'banner', 'contentinfo', 'search'];
const MAX_OPEN_REGIONS = 32;

/**
 * Guesses which text is the page's own: what is in `<main>` if there is one, less the site's navigation, header and
 * footer. Regions are followed by counting tags of one name, so no nesting makes it slow.
 */
export class MainText {
  readonly #open: OpenRegion[] = [];
  readonly #depths: Record<Region, number> = { main: 0, article: 0, chrome: 0, doubtful: 0 };
  /** What is in `<main>`, what is outside it, and what is doubtful. The first that has any text counts. */
  readonly #tiers = [0, 1, 2].map(() => ({ ranges: [] as number[], images: [] as string[] }));
  /** Attributes that name no region. */
  readonly #plain: SpanSet;

  constructor(source: Source) {
    this.#plain = new SpanSet(source);
  }

  /** For each of `CONTAINERS`. */
  open(tag: Tag): void {
    const innermost = this.#innermost(tag.name);
    const region = this.#open.length < MAX_OPEN_REGIONS ? this.#regionOf(tag) : undefined;
    if (region) {
      this.#open.push({ name: tag.name, region, depth: 1 });
      this.#depths[region]++;
    } else if (innermost) innermost.depth++;
  }

  close(name: string): void {
    const innermost = this.#innermost(name);
    if (!innermost || --innermost.depth > 0) return;
    for (const { region } of this.#open.splice(this.#open.indexOf(innermost))) this.#depths[region]--;
  }

  text(start: number, end: number): void {
    this.#tier()?.ranges.push(start, end);
  }

  image(tag: Tag): void {
    this.#tier()?.images.push(tag.attribute('data-src') ?? tag.attribute('src') ?? '');
  }

  content(): MainContent {
    return this.#tiers.find(({ ranges }) => ranges.length > 0) ?? { ranges: [], images: [] };
  }

  #tier(): { ranges: number[]; images: string[] } | undefined {
    const { chrome, doubtful, main } = this.#depths;
    return chrome > 0 ? undefined : this.#tiers[doubtful > 0 ? 2 : main > 0 ? 0 : 1];
  }

  #innermost(name: string): OpenRegion | undefined {
    for (let i = this.#open.length - 1; i >= 0; i--) if (this.#open[i]?.name === name) return this.#open[i];
    return undefined;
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
    if (tag.start === tag.end || this.#plain.has(tag.start, tag.end)) return undefined;
    const role = tag.attribute('role');
    if (role === 'main') return role;
    if (this.#depths.chrome > 0) return undefined;
    if (role !== undefined && CHROME_ROLES.includes(role)) return 'chrome';
    const names = `${tag.attribute('class') ?? ''} ${tag.attribute('id') ?? ''}`;
    const isHinted = HINT.test(names);
    if (isHinted && NAVIGATION_NAME.test(names)) return 'doubtful';
    if (isHinted && FRAME_NAME.test(names)) return inContent ? undefined : 'doubtful';
    this.#plain.add(tag.start, tag.end);
    return undefined;
  }
}
