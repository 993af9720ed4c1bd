// Writes the page of `diff --report`: a summary that needs no script, and the data from which the browser draws the rest.
import type { HistoryEvent } from '../../core/model.ts';
import { count, grouped } from '../../core/text.ts';
import { dayInWords, fixedAt } from '../audit/html-changes.ts';
import { deflatedJson, jsonArray, scriptJson } from '../audit/html-json.ts';
import { figure, filledPage, siteName } from '../audit/html-template.ts';
import type { ChangesReport, PastAlert } from './report.ts';

/** Longer data is deflated, so that the file can still be mailed. */
const MOST_PLAIN_CHARS = 1_000_000;

/** The changes as one self-contained page, in pieces. */
export function changesHtml(report: ChangesReport): Iterable<string> {
  const pieces = [...dataJson(report)];
  const chars = pieces.reduce((sum, piece) => sum + piece.length, 0);
  return filledPage('changes', summarySlots(report), chars > MOST_PLAIN_CHARS ? deflatedJson(pieces) : pieces);
}

function* dataJson({ runs, alerts, events, ...rest }: ChangesReport): Iterable<string> {
  yield `${scriptJson(rest).slice(0, -1)},"runs":`;
  yield* jsonArray(runs);
  yield ',"alerts":';
  yield* jsonArray(alerts);
  yield ',"events":';
  yield* jsonArray(events.map(withoutKeptRules));
  yield '}';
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

function summarySlots(report: ChangesReport): Record<string, string> {
  const { runs, counts, alerts } = report;
  const open = alerts.filter((alert) => fixedAt(alert) === undefined);
  const site = siteName(report.site);
  const headline = headlineOf(alerts.length, open.length);
  const summary = summaryOf(report);
  return {
    title: `${site}: ${headline} · Site changes`,
    description: `${headline}. ${summary}`,
    site,
    time: dayInWords(report.createdAt),
    tone: toneOf(open),
    headline: `<h1>${headline}</h1>`,
    summary,
    figures: [
      figure('Pages now', runs.at(-1)?.listed ?? 0, ''),
      figure('Added', counts.added, 'good'),
      figure('Changed', counts.changed, 'accent'),
      figure('Removed', counts.removed, 'error'),
    ].join(''),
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

function toneOf(open: readonly PastAlert[]): string {
  if (open.length === 0) return 'good';
  return open.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
}
