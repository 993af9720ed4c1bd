// Finds the control that a listing has in place of links to its later pages.

import type { ParsedPage } from '../fact.ts';
import { filterBy, textIn } from '../query.ts';

const ITEMS =
  '(?:posts|articles|products|items|results|entries|stories|news|projects|events|jobs|recipes|videos|photos)';
/** The whole label of such a control. "Read more" opens one article, and is none. */
export const LOAD_MORE_LABEL = [
  `load (?:\\d+ )?(?:more|older|next)(?: \\w+)?|(?:show|view|see) (?:\\d+ )?more(?: ${ITEMS})?|(?:more|older) ${ITEMS}`,
  '(?:mehr|weitere)(?: \\S+)? (?:laden|anzeigen)|(?:charger|voir|afficher) plus(?: d\\S+ ?\\S*)?|(?:cargar|ver|mostrar) más|(?:carregar|ver) mais',
  '(?:carica|mostra) altr[oi]|meer laden|laad meer|(?:показать|загрузить) (?:ещ[её]|больше)|加载更多|查看更多|もっと見る|さらに読み込む|더 ?보기',
].join('|');
/** A link with an address is followed as any other, and a button that submits a form does more than load. */
export const LOAD_MORE_CONTROL = [
  'button:not(form :not([type=button])), input[type=button], [role=button]:not([href])',
  'a:not([href]), a[href=""], a[href^="#"], a[href^="javascript:"]',
  ':is(div, span):is([class*=more i], [id*=more i], [class*=btn], [class*=button], [onclick]):not(a *, button *, :has(a, button, input))',
].join();

const LABEL_IN_HTML = new RegExp(`[>"]\\s*(?:${LOAD_MORE_LABEL})[^<"]{0,20}[<"]`, 'i');
const LABEL = new RegExp(`^(?:${LOAD_MORE_LABEL})\\P{L}*$`, 'iu');
const MAX_CHARACTERS = 2_000_000;

/** A page that also names its next page hides nothing. */
export function hasLoadMore({ html, wholeTree }: ParsedPage): boolean {
  if (html.length > MAX_CHARACTERS || !LABEL_IN_HTML.test(html)) return false;
  const { elements } = wholeTree();
  return (
    filterBy(elements, LOAD_MORE_CONTROL).some((control) =>
      [textIn(control), control.attribs['aria-label'], control.attribs.value].some((label) => LABEL.test(label ?? '')),
    ) && filterBy(elements, '[rel~=next i][href]').length === 0
  );
}
