import { decodeSegment } from '../../url/escapes.ts';
import { MAX_URL_LENGTH } from '../../url/normalise.ts';
import type { Fact } from '../fact.ts';
import { query } from '../query.ts';
import { anchors, anchorTest } from './anchors.ts';

const LINK = query('a[href], area[href]');
const BASE = query('base[href]');
/** The top of the page, a link that only a script acts on, a script's route or state, and a text fragment. */
const NAMES_NO_ELEMENT = /^(?:top|0|)$|^[/!?]|=|:~:/i;
const MAX_TARGETS = 20_000;
/** The index of a large API has two or three million. */
const MAX_CHARACTERS = 4_000_000;

export type FragmentLinks = readonly [url: string, fragments: readonly string[]];

interface Fragments {
  readonly links: readonly FragmentLinks[];
  /** How many links came after the limits. */
  readonly unread?: number | undefined;
}

/** The fragments that a page's links name, for each URL of the site. Those that the page itself plainly has are left out. */
export const fragments: Fact<Fragments> = {
  name: 'fragments',
  queries: [LINK, BASE, ...anchors.queries],
  read(page) {
    const { select, resolve, site } = page;
    const byHref = new Map<string, Set<string>>();
    let [characters, unread] = [0, 0];
    let isHere: ((fragment: string) => boolean) | undefined;
    for (const { attribs } of select(LINK)) {
      const link = (attribs.href as string).replace(/[\t\n\r]/g, '').trim();
      const at = link.indexOf('#');
      const [href, fragment] = [link.slice(0, at), link.slice(at + 1)];
      if (at < 0 || link.length > MAX_URL_LENGTH || NAMES_NO_ELEMENT.test(decodeSegment(fragment))) continue;
      if (href === '' && select(BASE).length === 0) {
        isHere ??= anchorTest(anchors.read(page));
        if (isHere(fragment)) continue;
      }
      const names = byHref.get(href) ?? new Set<string>();
      if (names.has(fragment)) continue;
      characters += names.size === 0 ? link.length : fragment.length;
      if (characters > MAX_CHARACTERS || (names.size === 0 && byHref.size === MAX_TARGETS)) unread++;
      else byHref.set(href, names.add(fragment));
    }
    const links = [...byHref].flatMap(([href, names]): FragmentLinks[] => {
      const url = resolve(href);
      return url && url.length <= MAX_URL_LENGTH && site.has(url) ? [[url, [...names]]] : [];
    });
    return links.length + unread > 0 ? { links, unread: unread || undefined } : undefined;
  },
};
