// The checks that were refused or failed, newest first, each with its cause.

import type { LostGroup, RefusedRun } from '../../core/model.ts';
import { count } from '../../core/text.ts';
import { type ChangesReport, lastRefusals } from '../../reports/changes/report.ts';
import { disclosure, el } from '../shared/dom.ts';
import { card, timeInWords } from './parts.ts';
import { printedList } from './printed-list.ts';
import { reasonWords, statusWords } from './reasons.ts';

const RUNS_SHOWN = 3;

/** The errors that the site itself causes. The others are about the machine that checks it, whose details are not for a client. */
const CAUSES: Partial<Record<RefusedRun['code'], string>> = {
  'too-few-pages': 'Refused: too many pages would have left the sitemap',
  'nothing-listed': 'Refused: no page of the site could be put in the sitemap',
  'wrong-address': 'Refused: the site was not found at the address that is checked',
  'redirected-away': 'Failed: the site sends its visitors to another site',
  unreachable: 'Failed: the site could not be reached',
  outage: 'Failed: the site stopped answering properly during the check',
  'asked-to-wait': 'Failed: the site asked the check to come back later',
};
const OWN_CAUSES: Partial<Record<RefusedRun['code'], string>> = {
  unwritable: 'Failed: the sitemap could not be saved',
  'other-site': 'Refused: the sitemap would have replaced that of another site',
  'other-file': "Refused: the sitemap would have replaced another program's file",
  'browser-failed': 'Failed: the browser that reads the pages did not work',
  usage: 'Failed: the check is not set up correctly',
};

export function refusalsCard(report: ChangesReport): HTMLElement | undefined {
  if (report.refusedRuns.length === 0) return undefined;
  const last = new Set(lastRefusals(report));
  const list = printedList(report.refusedRuns.toReversed(), RUNS_SHOWN, (run) => refusalRow(run, last.has(run)));
  return card('Checks that were refused or failed', list);
}

/** The cause, and then a line for each group of pages. */
export function refusalWords({ code, losses }: RefusedRun): string[] {
  const cause = CAUSES[code] ?? OWN_CAUSES[code] ?? `Failed: the check itself had a fault (${code})`;
  return [cause, ...losses.map((group) => `${count(group.count, 'page')}: ${lossWords(group)}`)];
}

function lossWords({ reason, status }: LostGroup): string {
  if (reason === 'replaced') return 'it shows or leads to the same page as many others';
  return status === null ? reasonWords(reason === 'not-found' ? 'unlinked' : reason) : statusWords(status);
}

function refusalRow(run: RefusedRun, isAmongLast: boolean): HTMLLIElement {
  const [cause, ...losses] = refusalWords(run);
  const state = isAmongLast
    ? el('span.pill.error', 'Sitemap not updated')
    : el('span.pill.neutral', 'A later check went through');
  return el(
    'li.refusal',
    el('header', el('span.when', timeInWords(run.at)), state),
    el('h3', cause),
    ...losses.map((words) => el('p', words)),
    run.code in CAUSES && disclosure(['Details for a developer'], () => el('p.note', run.message)),
  );
}
