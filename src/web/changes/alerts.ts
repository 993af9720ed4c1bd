// The alerts: the open ones first, and the newest first among equals.

import type { Closure } from '../../core/model.ts';
import { count, grouped } from '../../core/text.ts';
import type { AlertedUrl, ChangesReport, PastAlert } from '../../reports/changes/report.ts';
import { dayInWords, fixedAt } from '../../reports/changes/report.ts';
import { pagedList } from '../shared/controls.ts';
import { el } from '../shared/dom.ts';
import { card, emptyWords, pageLink, timeInWords } from './parts.ts';
import { printedList, wholeList } from './printed-list.ts';
import { statusWords } from './reasons.ts';

const ALERTS_SHOWN = 10;
const URLS_SHOWN = 5;
const URLS_PRINTED = 500;

const CLOSURE_WORDS: Record<Closure, string> = {
  fixed: 'Fixed',
  moved: 'Moved',
  deleted: 'Deleted',
  unlinked: 'No longer linked',
  'left-out': 'No longer checked',
  superseded: 'Became another alert',
  news: 'Noted',
};

export function alertsCard(report: ChangesReport): HTMLElement {
  const { alerts, site } = report;
  if (alerts.length === 0) return card('Alerts', el('p.empty', emptyWords(report, 'There were no alerts')));
  const rank = (alert: PastAlert): number => (fixedAt(alert) ? 2 : alert.severity === 'error' ? 0 : 1);
  const ordered = alerts.toReversed().sort((a, b) => rank(a) - rank(b));
  const list = printedList(ordered, ALERTS_SHOWN, (alert, isOnPaper) => alertRow(alert, site, isOnPaper));
  return card('Alerts', el('div.alerts', list));
}

function alertRow(alert: PastAlert, site: string, isOnPaper: boolean): HTMLLIElement {
  // The pages that still need work come first.
  const urls = alert.urls.toSorted((a, b) => Number(a.curedAt !== null) - Number(b.curedAt !== null));
  const row = (url: AlertedUrl): HTMLLIElement => urlRow(url, site);
  return el(
    'li.alert',
    el('header', el('span.when', `${timeInWords(alert.at)} · ${count(urls.length, 'page')}`), statePill(alert)),
    el('h3', alert.headline),
    el('p.note', alert.matters),
    el('div.affected', isOnPaper ? wholeList(urls.slice(0, URLS_PRINTED), row) : pagedList(urls, URLS_SHOWN, row)),
    isOnPaper && urls.length > URLS_PRINTED && el('p.note', `And ${count(urls.length - URLS_PRINTED, 'more page')}.`),
  );
}

function statePill(alert: PastAlert): HTMLElement {
  const closed = fixedAt(alert);
  const isFixed = alert.urls.every(({ closedAs }) => closedAs === 'fixed');
  if (closed)
    return el(
      isFixed ? 'span.pill.good' : 'span.pill.neutral',
      `${isFixed ? 'Fixed' : 'Closed'} on ${dayInWords(closed)}`,
    );
  const open = alert.urls.filter(({ curedAt }) => curedAt === null).length;
  const words =
    open < alert.urls.length ? `Not fixed yet: ${grouped(open)} of ${grouped(alert.urls.length)}` : 'Not fixed yet';
  return el(`span.pill.${alert.severity}`, words);
}

function urlRow(alerted: AlertedUrl, site: string): HTMLLIElement {
  const tone = alerted.curedAt === null ? 'error' : alerted.closedAs === 'fixed' ? 'good' : 'neutral';
  return el(
    'li',
    pageLink(alerted.url, site),
    el('span.cause', causeWords(alerted)),
    el(`span.tag.${tone}`, stateWords(alerted)),
  );
}

export function causeWords({ cause, status }: AlertedUrl): string {
  return status === null ? cause : statusWords(status);
}

export function stateWords({ curedAt, closedAs }: AlertedUrl): string {
  return curedAt && closedAs ? `${CLOSURE_WORDS[closedAs]} on ${dayInWords(curedAt)}` : 'Not fixed yet';
}
