// What `why`, `diff`, `notify` and `schedule` say.

import type { HistoryEvent, RefusedRun } from '../core/model.ts';
import { LASTMOD_SOURCES, REASONS } from '../core/model.ts';
import { changesText, count, grouped, printable, quote } from '../core/text.ts';
import type { DiffResult, NotifyResult, RunSummary, WhyResult } from '../index.ts';
import { alertsText, formatDuration } from './summaries.ts';
import type { Paint } from './terminal.ts';

export function whyText(
  { url, listed, reason, detail, status, lastmod, lastmodSource, askedAt, path, since, events }: WhyResult,
  paint: Paint,
): string {
  const meaning = reason === null ? undefined : reason === 'not-found' ? 'the crawl never met it' : REASONS[reason];
  const facts = Object.entries({
    Reason: reason && `${reason} (${meaning})`,
    Detail: detail,
    Status: status,
    Asked: askedAt && minuteOf(askedAt),
    Lastmod: lastmodSource && `${lastmod ?? 'none'} (${LASTMOD_SOURCES[lastmodSource]})`,
    Since: since ? minuteOf(since) : reason === 'not-found' ? null : 'as far back as the history goes',
  });
  const lines = facts
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `  ${`${name}:`.padEnd(9)}${printable(String(value))}`);
  const steps =
    path.length > 1
      ? `\n\nReached by:\n${path.map((step, i) => `  ${i === 0 ? ' ' : '→'} ${step}`).join('\n')}`
      : path.length === 1
        ? '\n\nIt is a starting point.'
        : '';
  const history = events.map((event) => `\n  ${minuteOf(event.at)}  ${describeEvent(event)}`).join('');
  return `${url} ${listed ? paint('green', 'is listed') : paint('yellow', 'is not listed')}.\n${lines.join('\n')}${steps}${history && `\n\nHistory:${history}`}`;
}

function minuteOf(time: string): string {
  return `${time.slice(0, 16).replace('T', ' ')} UTC`;
}

function describeEvent({ field, before, after }: HistoryEvent): string {
  if (field === 'content') return before === null || after === null ? field : `content: ${before} → ${after} words`;
  const shown = (value: HistoryEvent['before']): string =>
    field === 'verdict' ? String(value ?? 'not met') : value === null ? 'none' : printable(quote(value));
  return `${field}: ${shown(before)} → ${shown(after)}`;
}

const REFUSED_RUNS_SHOWN = 5;

/** What is wrong comes last, where a long list of changes cannot push it off the screen. */
export function diffText(result: DiffResult, paint: Paint): string {
  const { openAlerts, refusedRuns, publishedRuns, lastPublishedAt } = result;
  const noRun =
    refusedRuns.length > 0 ? 'No run of this period published a sitemap' : 'The site was not checked in this period';
  return [
    publishedRuns > 0
      ? changeLines(result, paint)
      : paint('yellow', `${noRun}, so its changes are not known. The last sitemap is of ${minuteOf(lastPublishedAt)}.`),
    ...openAlerts.map((alert) => `Open since ${minuteOf(alert.at)}:\n${alertsText([alert], paint).trim()}`),
    ...(refusedRuns.length > 0 ? [refusedRunsText(refusedRuns, paint)] : []),
  ].join('\n\n');
}

function refusedRunsText(runs: readonly RefusedRun[], paint: Paint): string {
  const heading = `${count(runs.length, 'run was', 'runs were')} refused or failed, and published nothing:`;
  const earlier = runs.length - REFUSED_RUNS_SHOWN;
  return [
    paint('red', heading),
    ...(earlier > 0 ? [`… ${grouped(earlier)} earlier, which --json gives`] : []),
    ...runs
      .slice(-REFUSED_RUNS_SHOWN)
      .map(({ at, code, message }) => `${minuteOf(at)}  ${code}: ${printable(message.replaceAll('\n', ' '))}`),
  ].join('\n  ');
}

function changeLines({ added, changed, removed, reasons, hasBaseline, events }: DiffResult, paint: Paint): string {
  if (!hasBaseline)
    return 'The last run was the first, so there are no changes. --previous compares it with a sitemap.';
  const why = (url: string): string => {
    const { reason, detail } = reasons[url] ?? {};
    return reason === 'not-found'
      ? 'no link leads here any more'
      : printable([reason, detail].filter(Boolean).join(': '));
  };
  const fields = new Map<string, Set<string>>();
  for (const { url, field } of events)
    if (field !== 'verdict') fields.set(url, (fields.get(url) ?? new Set<string>()).add(field));
  const withFields = (url: string): string =>
    fields.has(url) ? `${url}  (${[...(fields.get(url) ?? [])].join(', ')})` : url;
  // A new description, say, moves no date, but is worth a line.
  const counted = new Set([...added, ...changed, ...removed]);
  const others = [...fields.keys()].filter((url) => !counted.has(url)).sort();
  return [
    ...added.map((url) => `${paint('green', '+')} ${url}`),
    ...changed.map((url) => `${paint('yellow', '~')} ${withFields(url)}`),
    ...removed.map((url) => `${paint('red', '-')} ${url}  (${why(url)})`),
    ...others.map((url) => `  ${withFields(url)}`),
    `${changesText({ added: added.length, changed: changed.length, removed: removed.length })}.`,
  ].join('\n');
}

export function notifyText({ engines }: NotifyResult): string {
  const lines = engines.map(({ engine, sent, pending, urls }) => {
    if (sent + pending === 0) return `${engine}: nothing to send.`;
    if (urls) return `${engine}: would send ${count(pending, 'URL')}.${urls.map((url) => `\n  ${url}`).join('')}`;
    return `${engine}: sent ${count(sent, 'URL')}${pending > 0 ? `, ${grouped(pending)} pending` : ''}.`;
  });
  return lines.join('\n');
}

export function runLine(summary: RunSummary, shown: { withSite: boolean; withMessage: boolean }): string {
  const { ok, site, startedAt, durationMs, listed, changes, notified = [], warnings, error, nextRunAt } = summary;
  const parts = [
    listed !== undefined && `${count(listed, 'URL')} listed`,
    changes && changesText(changes),
    ...notified.map(({ engine, sent }) => `${grouped(sent)} sent to ${engine}`),
    warnings.length > 0 && `warnings: ${[...new Set(warnings.map(({ code }) => code))].join(', ')}`,
    nextRunAt && `next at ${nextRunAt}`,
    error && (shown.withMessage ? printable(error.message.replaceAll('\n', ' ')) : error.code),
  ];
  return `${startedAt} ${shown.withSite ? `${printable(site)} ` : ''}${ok ? 'ok' : 'FAILED'} in ${formatDuration(durationMs)}: ${parts.filter(Boolean).join('; ')}`;
}
