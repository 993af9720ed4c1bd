// Writes the page of `diff --report`: a summary that needs no script, and the data from which the browser draws the rest.
import type { HistoryEvent } from '../../core/model.ts';
import { count, grouped } from '../../core/text.ts';
import { figure, filledPage, type PageSummary, siteName } from '../page.ts';
import { type ChangesReport, dayInWords, fixedAt, lastRefusals } from './report.ts';

const TERMS =
  'The sitemap is the list of your pages that search engines are given, and robots.txt has your rules for where they may go. An alert is a change that can cost you visitors.';
/** A site is overdue for a check after this long, or after twice the time between its last two checks if that is longer. */
const OVERDUE_MS = 7 * 86_400_000;

/** The changes as one self-contained page, in pieces. */
export function changesHtml(report: ChangesReport): Iterable<string> {
  const { runs, refusedRuns, alerts, events, ...values } = report;
  const lists = { runs, refusedRuns, alerts, events: events.map(withoutKeptRules) };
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
  const { runs, counts, publishedRuns } = report;
  // Without a run, a zero would say that nothing changed.
  const changes = [
    figure('Added', counts.added, 'good'),
    figure('Changed', counts.changed, 'accent'),
    figure('Removed', counts.removed, 'error'),
  ];
  return {
    kind: 'Site changes',
    site: siteName(report.site),
    time: dayInWords(report.createdAt),
    ...conclusionOf(report),
    summary: [changesSentence(report), refusalsSentence(report)].filter(Boolean).join(' '),
    figures: [figure('In the sitemap', runs.at(-1)?.listed ?? 0, ''), ...(publishedRuns > 0 ? changes : [])].join(''),
    notes: `<p class="terms">${TERMS}</p>`,
  };
}

/** It is good only where the site was checked lately, every check went through, and no alert is open. */
function conclusionOf(report: ChangesReport): Pick<PageSummary, 'tone' | 'headline'> {
  const { alerts, refusedRuns } = report;
  const open = alerts.filter((alert) => fixedAt(alert) === undefined);
  const isFailing = lastRefusals(report).length > 0;
  const gap = gapInChecks(report);
  const tone = isFailing || open.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
  const are = open.length === 1 ? 'is' : 'are';
  if (gap)
    return { tone, headline: open.length > 0 ? `${gap}, and ${count(open.length, 'alert')} ${are} still open` : gap };
  if (open.length > 0) {
    const share = open.length === alerts.length ? '' : `${grouped(open.length)} of `;
    return { tone, headline: `${share}${count(alerts.length, 'alert')} ${are} still open` };
  }
  if (refusedRuns.length > 0)
    return {
      tone,
      headline: `No alert is open, but ${count(refusedRuns.length, 'check was', 'checks were')} refused or failed`,
    };
  if (alerts.length === 0) return { tone: 'good', headline: 'No alerts in this period' };
  return {
    tone: 'good',
    headline: alerts.length === 1 ? 'The one alert is closed' : `All ${grouped(alerts.length)} alerts are closed`,
  };
}

/** Says why the report may not show the site as it is today. */
function gapInChecks(report: ChangesReport): string | undefined {
  const { runs, publishedRuns, createdAt } = report;
  const refused = lastRefusals(report).length;
  if (refused > 0)
    return `The last ${refused === 1 ? 'check was' : `${grouped(refused)} checks were`} refused or failed`;
  const [last, lastButOne = last] = [runs.at(-1), runs.at(-2)];
  if (publishedRuns === 0 || !last || !lastButOne) return 'The site was not checked in this period';
  const usualMs = Date.parse(last.at) - Date.parse(lastButOne.at);
  const isOverdue = Date.parse(createdAt) - Date.parse(last.at) > Math.max(OVERDUE_MS, 2 * usualMs);
  return isOverdue ? `The site has not been checked since ${dayInWords(last.at)}` : undefined;
}

function changesSentence({ runs, counts, publishedRuns }: ChangesReport): string {
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last) return 'The site has not been checked yet.';
  const [from, to] = [dayInWords(first.at), dayInWords(last.at)];
  if (publishedRuns === 0)
    return `What changed in this period is not known. The sitemap is that of ${to}, with ${count(last.listed, 'page')}.`;
  const period = from === to ? `On ${to}` : `From ${from} to ${to}`;
  const added = `${count(counts.added, 'page was', 'pages were')} added`;
  const others = `${grouped(counts.changed)} changed and ${count(counts.removed, 'was', 'were')} removed`;
  return `${period}, ${added}, ${others}. The sitemap now has ${count(last.listed, 'page')}.`;
}

function refusalsSentence(report: ChangesReport): string | undefined {
  const [first] = lastRefusals(report);
  const { length } = report.refusedRuns;
  if (first)
    return `No check has gone through since one was refused or failed on ${dayInWords(first.at)}, so the sitemap may be out of date.`;
  return length > 0
    ? `${count(length, 'check was', 'checks were')} refused or failed, and a later one went through.`
    : undefined;
}
