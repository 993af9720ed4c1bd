// Small pieces that the cards share.
import { dayInWords } from '../../reports/changes/report.ts';
import { attrs, type Child, el, fill, outLink } from '../shared/dom.ts';
import { readable } from '../shared/matching.ts';

export function card(heading: string, ...children: Child[]): HTMLElement {
  return attrs(el('section.card.explorer', el('h2', heading), ...children), { 'aria-label': heading });
}

export function timeInWords(time: string): string {
  return `${dayInWords(time)}, ${time.slice(11, 16)}`;
}

/** A link to a page, which is named by its path if it is on the site. */
export function pageLink(url: string, site: string): HTMLElement {
  const origin = site.slice(0, site.indexOf('/', 'https://'.length));
  const path = url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
  return fill(outLink(url), path === '/' ? '/ (home page)' : readable(path));
}
