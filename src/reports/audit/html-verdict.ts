// The part of the HTML report that needs no script, so that a preview says something.

import type { Report } from '../../audit/report.ts';
import { byRule } from '../../audit/report.ts';
import type { Finding, Severity } from '../../core/model.ts';
import { count, grouped, shorten } from '../../core/text.ts';
import { escaped, figure, type PageSummary, siteName } from '../page.ts';
import { plainCaveat, plainWhyNotChecked } from './html-words.ts';

const WORST_SHOWN = 3;
const MOST_EXAMPLE_CHARS = 200;

export function verdictSummary(report: Report): PageSummary {
  const groups = [...byRule(report.findings).values()];
  const { verdict, passed, caveats, rules, notChecked } = report;
  const total = (severity: Severity): number =>
    groups.reduce((sum, group) => sum + (group[0]?.severity === severity ? group.length : 0), 0);
  const [errors, warnings] = [total('error'), total('warning')];
  const listing = `Of ${count(report.pages, 'URL')}, ${grouped(report.listed)} can be indexed.`;
  const unchecked = notChecked.length > 0 ? `, ${grouped(notChecked.length)} not checked` : '';
  const hasFailed = passed === undefined ? errors > 0 : !passed;
  const worst = groups.slice(0, WORST_SHOWN).map((group) => worstItem(group, report));
  const ruleLines = [
    ...groups.map(
      (group) => `${titleOf(group, report)} (${group[0]?.rule}): ${count(group.length, group[0]?.severity ?? '')}`,
    ),
    ...notChecked.map((one) => `${one.rule}: not checked, as ${plainWhyNotChecked(one)}`),
  ];
  return {
    kind: 'Site audit',
    site: siteName(report.site),
    time: escaped(report.createdAt.replace(/T(\d\d:\d\d)[\d:.]*Z$/, ' $1 UTC')),
    tone: hasFailed ? 'error' : groups.length + caveats.length > 0 ? 'warning' : 'good',
    headline: escaped(verdict),
    summary: `${listing} ${count(rules.length, 'rule')} checked${unchecked}.`,
    figures: [
      figure('URLs', report.pages, ''),
      figure('Indexable', report.listed, 'good'),
      figure('Errors', errors, 'error'),
      figure('Warnings', warnings, 'warning'),
    ].join(''),
    notes: [
      `<ol class="worst" aria-label="Fix these first">${worst.join('')}</ol>`,
      `<ul class="caveats" aria-label="Limits of this audit">${listItems(caveats.map(plainCaveat))}</ul>`,
    ].join(''),
    placeholder: `<ul>${listItems(ruleLines)}</ul>`,
  };
}

function listItems(lines: readonly string[]): string {
  return lines.map((line) => `<li>${escaped(line)}</li>`).join('');
}

function titleOf([first]: readonly Finding[], { rules }: Report): string {
  return rules.find(({ name }) => name === first?.rule)?.title ?? first?.rule ?? '';
}

/** A rule with its example: the finding with the most traffic, or else the one on most pages. */
function worstItem(group: readonly Finding[], report: Report): string {
  const { rule, severity, url, message, foundOnCount, traffic } = group.reduce((best, next) =>
    ((next.traffic ?? 0) - (best.traffic ?? 0) || next.foundOnCount - best.foundOnCount) > 0 ? next : best,
  );
  const isShared = report.rules.find(({ name }) => name === rule)?.fixedOn === 'both';
  const reach = [
    traffic !== undefined && `traffic ${grouped(traffic)}`,
    foundOnCount > 0 && `on ${count(foundOnCount + Number(isShared), 'page')}`,
  ].filter(Boolean);
  const link = escaped(String(new URLSearchParams({ tab: 'findings', rule })));
  return [
    `<li><span><a href="#${link}">${escaped(titleOf(group, report))}</a> <code>${escaped(rule)}</code></span>`,
    `<span class="pill ${severity}">${count(group.length, severity)}</span>`,
    `<span class="example"><span class="path">${escaped(shorten(labelOf(url, report.site), MOST_EXAMPLE_CHARS))}</span> `,
    reach.length > 0 ? `<span class="reach">${reach.join(', ')}</span> ` : '',
    `<span class="title">${escaped(shorten(message, MOST_EXAMPLE_CHARS))}</span></span></li>`,
  ].join('');
}

/** Decoded, and without the site's own origin, which would fill a phone's line. */
function labelOf(url: string, site: string): string {
  const origin = /^https?:\/\/[^/]*/.exec(site)?.[0] ?? '';
  const label = url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
  try {
    return decodeURI(label);
  } catch {
    return label;
  }
}
