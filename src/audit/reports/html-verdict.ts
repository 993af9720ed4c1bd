// The part of the HTML report that needs no script, so that a preview says something.
import type { Finding, Severity } from '../../model.ts';
import { count, grouped, printable } from '../../text.ts';
import type { Report } from './report.ts';

type Groups = readonly (readonly Finding[])[];

/** Markup for the template's slots, by name. `groups` has the findings of each rule, worst first. */
export function verdictSlots(report: Report, groups: Groups): Record<string, string> {
  const total = (severity: Severity): number =>
    groups.reduce((sum, group) => sum + (group[0]?.severity === severity ? group.length : 0), 0);
  const [errors, warnings] = [total('error'), total('warning')];
  const site = escaped(report.site.replace(/^https?:\/\/|\/$/g, ''));
  const headline = headlineOf(errors, warnings);
  const listing = `A sitemap would list ${grouped(report.listed)} of ${count(report.pages, 'URL')}.`;
  const worst = groups[0]?.[0]?.rule;
  const advice =
    worst === undefined ? `${count(report.rules.length, 'rule')} checked.` : `Start with <b>${escaped(worst)}</b>.`;
  return {
    title: `${site}: ${headline} · Site audit`,
    description: `${count(errors, 'error')} and ${count(warnings, 'warning')}. ${listing}`,
    site,
    time: escaped(report.createdAt.replace(/T(\d\d:\d\d)[\d:.]*Z$/, ' $1 UTC')),
    tone: errors > 0 ? 'error' : warnings > 0 ? 'warning' : 'good',
    headline: `<h1>${headline}</h1>`,
    summary: `${listing} ${advice}`,
    figures: [
      figure('URLs', report.pages, ''),
      figure('Listed', report.listed, 'good'),
      figure('Errors', errors, 'error'),
      figure('Warnings', warnings, 'warning'),
    ].join(''),
    rules: groups
      .map((group) => `<li>${escaped(`${group[0]?.rule}: ${count(group.length, group[0]?.severity ?? '')}`)}</li>`)
      .join(''),
  };
}

function headlineOf(errors: number, warnings: number): string {
  if (errors > 0) return `${count(errors, 'error')} to fix`;
  return warnings > 0 ? `No errors, ${count(warnings, 'warning')}` : 'No faults found';
}

function figure(name: string, value: number, tone: string): string {
  return `<div class="${value > 0 ? tone : ''}"><dt>${name}</dt><dd>${grouped(value)}</dd></div>`;
}

function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
