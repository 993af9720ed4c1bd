// The changes, newest first, with their search box and menus.

import { count, grouped, shorten } from '../../core/text.ts';
import type { ChangesReport } from '../../reports/changes/report.ts';
import { type Choice, menu, pagedList, searchBox, statusLine } from '../shared/controls.ts';
import { disclosure, el, fill } from '../shared/dom.ts';
import { csvButton } from '../shared/download.ts';
import { matcher, readable } from '../shared/matching.ts';
import { viewValue, watchView } from '../shared/view.ts';
import { card, pageLink, timeInWords } from './parts.ts';
import { sectionsOf, tally } from './sections.ts';
import { eventWords, KINDS, type Kind, kindOf } from './wording.ts';

interface Change {
  readonly at: string;
  readonly url: string;
  readonly section: string;
  readonly kind: Kind;
  readonly words: string;
}

const CHANGES_SHOWN = 50;
const LINES_SHOWN = 10;
const CHARS_SHOWN = 1000;
const CSV_HEADER = ['Time (UTC)', 'Page', 'Section', 'Kind of change', 'What changed'];

export function changesCard(report: ChangesReport): HTMLElement {
  const changes = changesOf(report);
  if (changes.length === 0) return card('Changes', el('p.empty', 'Nothing changed in this period.'));

  const sections = tally(changes.map(({ section }) => section)).map(([name, n]) => choice(name, name, n));
  const kindCounts = new Map(tally(changes.map(({ kind }) => kind)));
  const kinds = Object.entries(KINDS)
    .filter(([kind]) => kindCounts.has(kind))
    .map(([kind, { name }]) => choice(kind, name, kindCounts.get(kind) ?? 0));
  const sectionMenu = menu('section', 'Section', [['', 'All sections'], ...sections]);
  const kindMenu = menu('kind', 'Kind of change', [['', 'All kinds'], ...kinds]);
  const [status, results] = [statusLine(), el('div.changes')];

  let found = changes;
  watchView(['q', 'section', 'kind'], () => {
    found = filtered(changes, viewValue('q'), sectionMenu.value, kindMenu.value);
    const share = found.length < changes.length && `${grouped(found.length)} of `;
    fill(status, share, count(changes.length, 'change'));
    const list = found.length > 0 && pagedList(found, CHANGES_SHOWN, (change) => changeRow(change, report.site));
    fill(results, list || el('p.empty', 'No change matches.'));
  });
  const download = csvButton('changes', CSV_HEADER, () =>
    found.map(({ at, url, section, kind, words }) => [
      at.slice(0, 19).replace('T', ' '),
      url,
      section,
      KINDS[kind].name,
      words,
    ]),
  );
  const search = searchBox('q', 'Search by address or words');
  return card('Changes', el('div.toolbar', search, sectionMenu, kindMenu, status, download), results);
}

function changesOf({ site, events, alerts }: ChangesReport): Change[] {
  // An event does not hold the HTTP status, but an alert of the same run may.
  const statuses = new Map<string, number>();
  for (const { at, urls } of alerts)
    for (const { url, status } of urls) if (status !== null) statuses.set(`${at} ${url}`, status);
  const sections = sectionsOf(
    events.map(({ url }) => url),
    site,
  );
  const changes = events.map((event, i): Change => {
    const { at, url } = event;
    const words = eventWords(event, statuses.get(`${at} ${url}`));
    return { at, url, section: sections[i] ?? '', kind: kindOf(event), words };
  });
  // The sort is stable, so the changes of one run keep their order.
  return changes.sort((a, b) => Number(a.at < b.at) - Number(a.at > b.at));
}

function filtered(changes: readonly Change[], query: string, section: string, kind: string): Change[] {
  // A pasted URL may have a fragment, or another scheme or `www.` than the sitemap has.
  const matches = matcher(query.replace(/https?:\/\/(?:www\.)?([^\s#]*)\S*/gi, '$1'));
  return changes.filter(
    (change) =>
      (section === '' || change.section === section) &&
      (kind === '' || change.kind === kind) &&
      matches(change.url, readable(change.url), change.words, KINDS[change.kind].name),
  );
}

function choice(value: string, name: string, changes: number): Choice {
  return [value, `${shorten(name, 40)} (${grouped(changes)})`];
}

function changeRow({ at, url, kind, words }: Change, site: string): HTMLLIElement {
  const lines = words.split('\n');
  const paragraphs = (texts: string[]): HTMLElement[] => texts.map((text) => el('p', shorten(text, CHARS_SHOWN)));
  const rest = lines.slice(LINES_SHOWN);
  const more = rest.length > 0 && disclosure([count(rest.length, 'more line')], () => el('div', ...paragraphs(rest)));
  return el(
    'li',
    el('span.when', timeInWords(at)),
    el(`span.tag.${KINDS[kind].tone}`, KINDS[kind].name),
    pageLink(url, site),
    el('div.words', ...paragraphs(lines.slice(0, LINES_SHOWN)), more),
  );
}
