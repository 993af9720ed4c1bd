// The pages in the sitemap over time, with a mark on each day that had an alert.

import { count, grouped } from '../../core/text.ts';
import type { ChangesReport, PastAlert } from '../../reports/changes/report.ts';
import { dayInWords, fixedAt } from '../../reports/changes/report.ts';
import { pagedList } from '../shared/controls.ts';
import { attrs, type Child, disclosure, el, fill } from '../shared/dom.ts';
import { card, timeInWords } from './parts.ts';
import { type Scales, scalesOf, stepPath } from './plot.ts';
import { largestSection, TOP_LEVEL } from './sections.ts';

type Run = ChangesReport['runs'][number];

const HEADING = 'Pages in the sitemap over time';
const RUNS_SHOWN = 10;
/** With more marks than this, their lines would hide the chart. */
const MOST_GUIDE_LINES = 12;

export function chartCard(report: ChangesReport): HTMLElement {
  const { runs, alerts } = report;
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last) return card(HEADING, el('p.empty', 'The site has not been checked yet.'));
  const scales = scalesOf(runs);
  const line = stepPath(runs, scales);
  const caption = captionOf(report, first, last) + fallWords(report);
  // An alert from before the first run shown has no place on the line.
  const marked = alerts.filter(({ at }) => at >= first.at);
  const chart = svg(
    'svg',
    { class: 'plot accent', role: 'img', 'aria-label': caption },
    ...scales.ticks.flatMap((tick) => gridLine(tick, scales)),
    // Only the line is stretched to the card's width. Text and marks keep their size on a phone.
    svg(
      'svg',
      { 'aria-hidden': 'true', viewBox: '0 0 100 100', preserveAspectRatio: 'none' },
      runs.length > 1 && svg('path', { class: 'area', d: `${line}V100H0Z` }),
      runs.length > 1 && svg('path', { class: 'line', d: line }),
    ),
    svg('circle', { cx: `${scales.x(last.at)}%`, cy: `${scales.y(last.listed)}%`, r: 4 }),
    ...alertMarks(marked, scales),
    ...dateLabels(first, last),
  );
  const legend = el('p.legend', el('span.error', '▼ Alert still open'), el('span.good', '▽ Alert since closed'));
  const runRow = ({ at, listed }: Run): HTMLLIElement => el('li', `${timeInWords(at)}: ${count(listed, 'page')}`);
  const numbers = disclosure(['Show the numbers'], () => pagedList(runs.toReversed(), RUNS_SHOWN, runRow));
  return card(HEADING, el('div.history', el('p.note', caption), chart, marked.length > 0 && legend, numbers));
}

function captionOf({ runs, publishedRuns }: ChangesReport, first: Run, last: Run): string {
  const words = ({ at, listed }: Run): string => `${count(listed, 'page')} on ${dayInWords(at)}`;
  if (publishedRuns === 0) return `${words(last)}, at the last check that went through before this period.`;
  if (runs.length === 1) return `${words(last)}, at the only check of this period that went through.`;
  const lowest = runs.reduce((low, run) => (run.listed < low.listed ? run : low));
  const dip = lowest.listed < Math.min(first.listed, last.listed) ? ` The lowest was ${words(lowest)}.` : '';
  return `From ${words(first)} to ${words(last)}, over ${count(runs.length, 'check')}.${dip}`;
}

/** A sentence with its leading space, or an empty string where the count never fell. */
function fallWords({ runs, events, mainFolder }: ChangesReport): string {
  let [pages, at] = [0, ''];
  for (const [i, run] of runs.entries()) {
    const fall = (runs[i - 1]?.listed ?? 0) - run.listed;
    if (fall > 0 && fall >= pages) [pages, at] = [fall, run.at];
  }
  if (pages === 0) return '';
  const left = events.filter((event) => event.at === at && event.field === 'verdict' && event.before === 'listed');
  const { name: section, size: lost } =
    largestSection(
      left.map(({ url }) => url),
      mainFolder,
    ) ?? {};
  const fall = ` The largest fall was on ${dayInWords(at)}, by ${count(pages, 'page')}`;
  if (section === undefined || lost === undefined) return `${fall}.`;
  const place = section === TOP_LEVEL ? 'at the top level of the site' : `in ${section}`;
  if (lost === left.length) return `${fall}${lost > 1 ? ', all' : ''} ${place}.`;
  return `${fall}. Of the ${grouped(left.length)} that left, ${count(lost, 'was', 'were')} ${place}.`;
}

function gridLine(tick: number, scales: Scales): SVGElement[] {
  const y = `${scales.y(tick)}%`;
  return [
    svg('line', { class: 'grid', x2: '100%', y1: y, y2: y }),
    svg('text', { x: -8, y, dy: 4, 'text-anchor': 'end' }, grouped(tick)),
  ];
}

function dateLabels(first: Run, last: Run): SVGElement[] {
  const label = (x: string, anchor: string, text: string): SVGElement =>
    svg('text', { x, y: '100%', dy: 20, 'text-anchor': anchor }, text);
  const [from, to] = [dayInWords(first.at), dayInWords(last.at)];
  return from === to ? [label('50%', 'middle', to)] : [label('0', 'start', from), label('100%', 'end', to)];
}

/** A day has one mark, at its first alert. Days too close to tell apart share one. */
function alertMarks(alerts: readonly PastAlert[], scales: Scales): SVGElement[] {
  const marks: { x: number; firstDay: string; lastDay: string; alerts: number; isOpen: boolean }[] = [];
  for (const alert of alerts) {
    const [x, day] = [scales.x(alert.at), dayInWords(alert.at)];
    let mark = marks.at(-1);
    if (!mark || (mark.lastDay !== day && x - mark.x >= 1)) {
      mark = { x, firstDay: day, lastDay: day, alerts: 0, isOpen: false };
      marks.push(mark);
    }
    mark.lastDay = day;
    mark.alerts++;
    mark.isOpen ||= fixedAt(alert) === undefined;
  }
  return marks.map(({ x, firstDay, lastDay, alerts, isOpen }) =>
    svg(
      'svg',
      { class: `mark ${isOpen ? 'error' : 'good'}`, x: `${x}%` },
      svg('title', {}, `${firstDay}${lastDay === firstDay ? '' : ` to ${lastDay}`}: ${count(alerts, 'alert')}`),
      marks.length <= MOST_GUIDE_LINES && svg('line', { y2: '100%' }),
      svg('path', { d: 'M-5-14H5L0-5Z' }),
    ),
  );
}

function svg(tag: string, values: Record<string, string | number>, ...children: Child[]): SVGElement {
  return fill(attrs(document.createElementNS('http://www.w3.org/2000/svg', tag), values), ...children);
}
