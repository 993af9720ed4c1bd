// The alerts, newest first, and whether each has been fixed since.

import { count, grouped } from '../../core/text.ts';
import type { AlertedUrl, ChangesReport, PastAlert } from '../../reports/changes/report.ts';
import { dayInWords, fixedAt } from '../../reports/changes/report.ts';
import { pagedList } from '../shared/controls.ts';
import { el } from '../shared/dom.ts';
import { card, pageLink, timeInWords } from './parts.ts';
import { statusWords } from './reasons.ts';

const ALERTS_SHOWN = 10;
const URLS_SHOWN = 5;

export function alertsCard({ alerts, site }: ChangesReport): HTMLElement {
  if (alerts.length === 0) return card('Alerts', el('p.empty', 'There were no alerts in this period.'));
  const list = pagedList(alerts.toReversed(), ALERTS_SHOWN, (alert) => alertRow(alert, site));
  return card('Alerts', el('div.alerts', list));
}

function alertRow(alert: PastAlert, site: string): HTMLLIElement {
  // The pages that still need work come first.
  const urls = alert.urls.toSorted((a, b) => Number(a.curedAt !== null) - Number(b.curedAt !== null));
  return el(
    'li.alert',
    el('header', el('span.when', `${timeInWords(alert.at)} · ${count(urls.length, 'page')}`), statePill(alert)),
    el('h3', alert.headline),
    el('p.note', alert.matters),
    el(
      'div.affected',
      pagedList(urls, URLS_SHOWN, (url) => urlRow(url, site)),
    ),
  );
}

function statePill(alert: PastAlert): HTMLElement {
  const fixed = fixedAt(alert);
  if (fixed) return el('span.pill.good', `Fixed on ${dayInWords(fixed)}`);
  const cured = alert.urls.filter(({ curedAt }) => curedAt !== null).length;
  const words = cured > 0 ? `Partly fixed: ${grouped(cured)} of ${grouped(alert.urls.length)}` : 'Not fixed yet';
  return el(`span.pill.${alert.severity}`, words);
}

function urlRow({ url, cause, status, curedAt }: AlertedUrl, site: string): HTMLLIElement {
  const state = curedAt
    ? el('span.tag.good', `Fixed on ${dayInWords(curedAt)}`)
    : el('span.tag.error', 'Not fixed yet');
  return el('li', pageLink(url, site), el('span.cause', status === null ? cause : statusWords(status)), state);
}
