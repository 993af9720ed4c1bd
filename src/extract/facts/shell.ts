// Tells the shell of an app, which scripts fill, from a page that is served whole.

import type { Element } from 'domhandler';
import type { Content } from '../../core/outcome.ts';
import type { ParsedPage } from '../fact.ts';
import { filterBy } from '../query.ts';
import { LINK } from './links.ts';

/** Such as "Loading. This site needs JavaScript." */
const MOST_WORDS = 15;
const MAX_CHARACTERS = 2_000_000;
const FOOTER_NAME = /(?:^|\s)(?:(?:site|page|app|main|global)[-_]?)?footer(?:\s|$)/i;
const MAY_START_FOOTER = /footer|contentinfo/i;
const SCRIPT_REDIRECT = /\blocation(?:\.href)?\s*=[^=]|\blocation\.(?:replace|assign)\(/;

function isInside(element: Element, isWanted: (outer: Element) => boolean): boolean {
  const outer = element.parent as Element | null;
  return outer !== null && (isWanted(outer) || isInside(outer, isWanted));
}

const isNoscript = ({ name }: Element): boolean => name === 'noscript';
const isFooter = ({ name, attribs: { role, id, class: classes } }: Element): boolean =>
  name === 'footer' || role === 'contentinfo' || (name !== 'body' && FOOTER_NAME.test(`${id} ${classes}`));

/** A shell has scripts, next to no words, and no link to the site outside its footer. A page that redirects is none. */
export function isShellPage(
  { url, site, resolve, html, select, wholeTree }: ParsedPage,
  { hasScripts, words = 0, refresh }: Pick<Content, 'hasScripts' | 'words' | 'refresh'>,
): boolean {
  if (!hasScripts || words > MOST_WORDS || html.length > MAX_CHARACTERS || (refresh ?? url) !== url) return false;
  const leadsOn = ({ attribs }: Element): boolean => {
    const link = resolve(attribs.href ?? attribs.src ?? '');
    return link !== undefined && link !== url && site.has(link);
  };
  // Most short pages have a link above anything that could be a footer, and so need no whole tree.
  const firstLink = select(LINK).find((link) => leadsOn(link) && !isInside(link, isNoscript));
  if (firstLink && !MAY_START_FOOTER.test(html.slice(0, firstLink.startIndex as number))) return false;
  const links = filterBy(
    wholeTree().elements,
    ':is(a, area, link[rel~=canonical i])[href], :is(frame, iframe)[src]',
  ).filter(leadsOn);
  // A script that redirects names its target once more for those who run no scripts.
  if (links.length > 0 && SCRIPT_REDIRECT.test(html) && !links.every((link) => isInside(link, isFooter))) return false;
  return links.every((link) => link.name === 'link' || isInside(link, (outer) => isNoscript(outer) || isFooter(outer)));
}
