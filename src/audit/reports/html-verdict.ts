// The part of the HTML report that needs no script, so that a preview says something.
import type { Finding, Severity } from '../../model.ts';
import { count, grouped } from '../../text.ts';
import { escaped, figure, siteName } from './html-template.ts';
import type { Report } from './report.ts';

type Groups = readonly (readonly Finding[])[];

const WORST_SHOWN = 3;

/** Markup for the template's slots, by name. `groups` has the findings of each rule, worst first. */
export function verdictSlots(report: Report, groups: Groups): Record<string, string> {
  const { verdict, passed, caveats, rules, notChecked } = report;
  const total = (severity: Severity): number =>
    groups.reduce((sum, group) => sum + (group[0]?.severity === severity ? group.length : 0), 0);
  const [errors, warnings] = [total('error'), total('warning')];
  const site = siteName(report.site);
  const listing = `Of ${count(report.pages, 'URL')}, ${grouped(report.listed)} can be indexed.`;
  const unchecked = notChecked.length > 0 ? `, ${grouped(notChecked.length)} not checked` : '';
  const hasFailed = passed === undefined ? errors > 0 : !passed;
  return {
    title: `${site}: ${escaped(verdict)} · Site audit`,
    description: `${escaped(verdict)}. ${listing}`,
    site,
    time: escaped(report.createdAt.replace(/T(\d\d:\d\d)[\d:.]*Z$/, ' $1 UTC')),
    tone: hasFailed ? 'error' : groups.length + caveats.length > 0 ? 'warning' : 'good',
    headline: `<h1>${escaped(verdict)}</h1>`,
    summary: `${listing} ${count(rules.length, 'rule')} checked${unchecked}.`,
    figures: [
      figure('URLs', report.pages, ''),
      figure('Indexable', report.listed, 'good'),
      figure('Errors', errors, 'error'),
      figure('Warnings', warnings, 'warning'),
    ].join(''),
    worst: groups.slice(0, WORST_SHOWN).map(worstItem).join(''),
    caveats: caveats.map((caveat) => `<li>${escaped(caveat)}</li>`).join(''),
    rules: [
      ...groups.map((group) => `${group[0]?.rule}: ${count(group.length, group[0]?.severity ?? '')}`),
      ...notChecked.map(({ rule, why }) => `${rule}: not checked, as ${why}`),
    ]
      .map((line) => `<li>${escaped(line)}</li>`)
      .join(''),
  };
}

function worstItem(group: readonly Finding[]): string {
  const { rule, severity, url, message } = group[0] as Finding;
  return [
    `<li><a href="#${escaped(String(new URLSearchParams({ tab: 'findings', rule })))}">${escaped(rule)}</a>`,
    `<span class="pill ${severity}">${count(group.length, severity)}</span>`,
    `<span class="title">${escaped(`${url} · ${message}`.slice(0, 300))}</span></li>`,
  ].join('');
}
