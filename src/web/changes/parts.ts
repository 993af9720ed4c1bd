// Small pieces that the cards share.
import { type ChangesReport, dayInWords, lastRefusals } from '../../reports/changes/report.ts';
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

/** Completes `nothing`, such as "Nothing changed", for no more of the period than was checked. */
export function emptyWords(report: ChangesReport, nothing: string): string {
  const last = report.runs.at(-1);
  if (report.publishedRuns === 0 || !last)
    return `Not known: ${report.refusedRuns.length > 0 ? 'no check went through' : 'the site was not checked'} in this period.`;
  if (lastRefusals(report).length > 0)
    return `Not known since ${timeInWords(last.at)}, the last check that went through. None was found until then.`;
  if (report.refusedRuns.length > 0) return 'None was found by the checks that went through.';
  return `${nothing} in this period, up to the last check on ${dayInWords(last.at)}.`;
}
