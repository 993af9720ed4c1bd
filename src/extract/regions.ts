// Which kind of place in a page an element is: the content, the frame that the site puts around it, or something beside it.
import type { StartTag } from './start-tag.ts';

export interface Region {
  readonly isInMain: boolean;
  readonly isInArticle: boolean;
  /** The frame is what the site puts around every page. It is `likely` when only a class or id says so. */
  readonly frame: 'no' | 'likely' | 'yes';
  /** Set inside a block that changes by itself, such as related items. If it holds the `<h1>`, it is content after all. */
  readonly aside?: { holdsTitle: boolean } | undefined;
  /** Its class or id names the site's header, footer or navigation, or a counter. No page has that for its content. */
  readonly isNeverContent?: boolean | undefined;
  /** In a block that React streams: the number of the placeholder that it fills. */
  readonly slot?: string | undefined;
}

/** Every field is set, so that all regions have one shape, which V8 reads faster. */
export const WHOLE_PAGE: Region = {
  isInMain: false,
  isInArticle: false,
  frame: 'no',
  aside: undefined,
  isNeverContent: undefined,
  slot: undefined,
};

export const REGION_TAGS: ReadonlySet<string> = new Set(['main', 'article', 'nav', 'header', 'footer', 'aside']);
const CONTAINERS = new Set(['div', 'section', 'ul', 'table']);
const FRAME_ROLES = ['navigation', 'banner', 'contentinfo', 'search'];
/** A cheap first test: a class or id that does not match it names no region. */
const HINT =
  /nav|menu|bread|cookie|head|foot|side|relat|recom|recent|latest|popular|trend|similar|sell|also|next|more|view|like|ago|hit|S:/i;
const NAVIGATION_NAME =
  /(?:^|\s)(?:(?:site|main|top|sub|global|primary)[-_]?)?(?:nav|navbar|navigation|breadcrumbs?|cookie[-_]?(?:banner|notice))(?:\s|$)/i;
/** These name the frame only outside the content. Inside it, `menu` may list dishes and `header` may be an article's own. */
const FRAME_NAME =
  /(?:^|\s)(?:(?:site|global|nav|main|top|primary)[-_]?)?(?:header|(?:page[-_]?)?footer|sidebar|masthead|menu)(?:\s|$)/i;

/** Of the names of the frame, these may be a page's content after all, as a restaurant's menu is. */
const MAY_BE_CONTENT = /(?:^|\s)(?:menu|sidebar)(?=\s|$)/gi;
const COUNTER_NAME = /time[-_]?ago|(?:views?|likes?|hits?)[-_]?count|(?:^|\s)(?:post[-_])?(?:views|likes)(?:\s|$)/i;

const ITEMS = '(?:post|article|product|item|entrie|storie|new|comment|video|link|page|read|content)s?';
const ASIDE_NAMES = [
  // A class such as `has-related` or `tag-related` says something about the content, and is not the block itself.
  `(?:^|\\s)(?!has|with|no|is|tag|cat)(?:[a-z]+[-_]+){0,3}(?:related|recommendations|(?:up|cross)-?sells)(?:[-_]*(?:${ITEMS}|list|block|section|wrapper|container))*(?:\\s|$)`,
  `(?:^|[\\s_-])(?:recommended|recent|latest|popular|trending|similar|more)[-_]*${ITEMS}(?:[\\s_-]|$)`,
  // After another class, as in `plan recommended`, such a word describes the content.
  '^\\s*(?:recommended|recent|trending)(?:\\s|$)',
  '(?:^|[\\s_-])(?:recently[-_]?viewed|also[-_]?(?:like|bought|viewed)|read[-_]?next|time[-_]?ago)(?:[\\s_-]|$)',
  '(?:^|[\\s_-])(?:views?|likes?|hits?)[-_]?count(?:er)?(?:\\s|$)|(?:^|\\s)(?:post[-_])?(?:views|likes)(?:\\s|$)',
];
const ASIDE_NAME = new RegExp(ASIDE_NAMES.join('|'), 'i');

/** A site has few different classes, so each is looked at once. This caches the hashes of those that name no region. */
const plainClasses = new Int32Array(4096);

/** The name of an anchor, a heading or a table's row says what it is about, not where it is. */
export function takesRegionName(name: string): boolean {
  return !/^(?:a|h[1-6]|tr|th)$/.test(name);
}

export function mayNameRegion(tag: StartTag): boolean {
  if (tag.attributeCount === 0) return false;
  const id = tag.get('id');
  if (tag.get('role') !== undefined || (id !== undefined && HINT.test(id))) return true;
  const hash = tag.hashOf('class');
  if (hash === 0 || plainClasses[hash >>> 20] === hash) return false;
  const classes = tag.get('class') as string;
  if (HINT.test(classes) && [NAVIGATION_NAME, FRAME_NAME, ASIDE_NAME].some((name) => name.test(classes))) return true;
  plainClasses[hash >>> 20] = hash;
  return false;
}

export function namesAside(classes = '', id = ''): boolean {
  return ASIDE_NAME.test(classes.slice(0, 1000)) || ASIDE_NAME.test(id.slice(0, 1000));
}

/** The region of an element's content. It is `outer` itself where the element changes nothing. */
export function regionInside(outer: Region, name: string, tag: StartTag): Region {
  // A wrapper whose class only sounds like a menu must not hide the content inside it.
  if (name === 'main') return { ...WHOLE_PAGE, isInMain: true };
  if (name === 'article') return { ...outer, isInArticle: true };
  const isInContent = outer.isInMain || outer.isInArticle;
  const isFrame =
    name === 'nav' ||
    (name === 'footer' ? !outer.isInArticle : (name === 'header' || name === 'aside') && !isInContent);
  if (isFrame) return { ...outer, frame: 'yes' };
  if (outer.frame === 'yes' && tag.get('role') !== 'main') return outer;
  if (!takesRegionName(name) || !mayNameRegion(tag)) return outer;

  const role = tag.get('role') ?? '';
  const classes = tag.get('class') ?? '';
  const id = tag.get('id') ?? '';
  const names = `${classes} ${id}`;
  const soundsLikeFrame = NAVIGATION_NAME.test(names) || (!isInContent && FRAME_NAME.test(names));
  const plainer = names.replace(MAY_BE_CONTENT, '');
  const isNeverContent =
    outer.isNeverContent ||
    FRAME_ROLES.includes(role) ||
    [NAVIGATION_NAME, FRAME_NAME, COUNTER_NAME].some((known) => known.test(plainer));
  if (CONTAINERS.has(name)) {
    if (role === 'main') return { ...outer, isInMain: true };
    if (FRAME_ROLES.includes(role)) return { ...outer, frame: 'yes' };
    if (soundsLikeFrame) return { ...outer, frame: 'likely', isNeverContent };
  }
  const isAside = soundsLikeFrame || FRAME_ROLES.includes(role) || namesAside(classes, id);
  return isAside ? { ...outer, aside: { holdsTitle: false }, isNeverContent } : outer;
}
