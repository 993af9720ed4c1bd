// Writes the page of `diff --report`: a summary that needs no script, and the data from which the browser draws the rest.
import type { HistoryEvent } from '../../core/model.ts';
import { count, grouped } from '../../core/text.ts';
import { figure, filledPage, type PageSummary, siteName } from '../page.ts';
import { type ChangesReport, dayInWords, fixedAt, type PastAlert } from './report.ts';

const TERMS =
  'The sitemap is the list of your pages that search engines are given, and robots.txt has your rules for where they may go. An alert is a change that can cost you visitors.';

/** The changes as one self-contained page, in pieces. */
export function changesHtml(report: ChangesReport): Iterable<string> {
  const { runs, alerts, events, ...values } = report;
  const lists = { runs, alerts, events: events.map(withoutKeptRules) };
  return filledPage('changes', changesSummary(report), { values, lists });
}

/** robots.txt can be 500 kB long, so the page gets only the lines that were removed and those that were added. */
function withoutKeptRules(event: HistoryEvent): HistoryEvent {
  if (event.field !== 'rules') return event;
  const linesOf = (rules: HistoryEvent['before']): Set<string> => new Set(String(rules ?? '').split('\n'));
  const only = (these: Set<string>, others: Set<string>): string =>
    [...these].filter((line) => line !== '' && !others.has(line)).join('\n');
  const [before, after] = [linesOf(event.before), linesOf(event.after)];
  return { ...event, before: only(before, after), after: only(after, before) };
}

function changesSummary(report: ChangesReport): PageSummary {
  const { runs, counts, alerts } = report;
  const open = alerts.filter((alert) => fixedAt(alert) === undefined);
  return {
    kind: 'Site changes',
    site: siteName(report.site),
    time: dayInWords(report.createdAt),
    tone: toneOf(open),
    headline: headlineOf(alerts.length, open.length),
    summary: summaryOf(report),
    figures: [
      figure('Pages now', runs.at(-1)?.listed ?? 0, ''),
      figure('Added', counts.added, 'good'),
      figure('Changed', counts.changed, 'accent'),
      figure('Removed', counts.removed, 'error'),
    ].join(''),
    notes: `<p class="terms">${TERMS}</p>`,
  };
}

function headlineOf(alerts: number, open: number): string {
  if (alerts === 0) return 'No alerts in this period';
  if (open === 0) return alerts === 1 ? 'The one alert is fixed' : `All ${grouped(alerts)} alerts are fixed`;
  const share = open === alerts ? count(open, 'alert') : `${grouped(open)} of ${count(alerts, 'alert')}`;
  return `${share} ${open === 1 ? 'is' : 'are'} still open`;
}

function summaryOf({ runs, counts }: ChangesReport): string {
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last) return 'The site has not been checked yet.';
  const [from, to] = [dayInWords(first.at), dayInWords(last.at)];
  const period = from === to ? `On ${to}` : `From ${from} to ${to}`;
  const added = `${count(counts.added, 'page was', 'pages were')} added`;
  const others = `${grouped(counts.changed)} changed and ${count(counts.removed, 'was', 'were')} removed`;
  return `${period}, ${added}, ${others}. The sitemap now has ${count(last.listed, 'page')}.`;
}

function toneOf(open: readonly PastAlert[]): PageSummary['tone'] {
  if (open.length === 0) return 'good';
  return open.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
}
