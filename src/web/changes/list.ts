// The changes, newest first, with their search box and menus.

import { count, grouped, shorten } from '../../core/text.ts';
import type { ChangesReport } from '../../reports/changes/report.ts';
import { type Choice, menu, pagedList, searchBox, statusLine } from '../shared/controls.ts';
import { disclosure, el, fill } from '../shared/dom.ts';
import { csvButton } from '../shared/download.ts';
import { viewValue, watchView } from '../shared/view.ts';
import { causeWords, stateWords } from './alerts.ts';
import { card, emptyWords, pageLink, timeInWords } from './parts.ts';
import { refusalWords } from './refusals.ts';
import { type Searchable, search } from './search.ts';
import { sectionsOf, tally } from './sections.ts';
import { eventWords, KINDS, type Kind, kindOf } from './wording.ts';

interface Change extends Searchable {
  readonly section: string;
  readonly kind: Kind;
}

const CHANGES_SHOWN = 50;
const LINES_SHOWN = 10;
const CHARS_SHOWN = 1000;
const CSV_HEADER = ['Time (UTC)', 'Page', 'Section', 'Kind of change', 'What changed'];

export function changesCard(report: ChangesReport): HTMLElement {
  const rows = rowsOf(report);
  // Alerts and refused checks have cards of their own, so they are in this list only as the results of a search.
  const isChange = ({ kind }: Change): boolean => kind !== 'alert' && kind !== 'refusal';
  const changes = rows.filter(isChange);
  const nothing = emptyWords(report, 'Nothing changed');
  if (rows.length === 0) return card('Changes', el('p.empty', nothing));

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
    const [query, section, kind] = [viewValue('q').trim(), sectionMenu.value, kindMenu.value];
    found = (query === '' ? changes : search(rows, query, report.site)).filter(
      (row) => (section === '' || row.section === section) && (kind === '' || row.kind === kind),
    );
    const foundChanges = found.filter(isChange).length;
    const share = foundChanges < changes.length && `${grouped(foundChanges)} of `;
    const others = found.length > foundChanges && `, and ${grouped(found.length - foundChanges)} in alerts and checks`;
    fill(status, share, changes.length > 0 ? count(changes.length, 'change') : 'None listed', others);
    const list = found.length > 0 && pagedList(found, CHANGES_SHOWN, (change) => changeRow(change, report.site));
    fill(results, list || el('p.empty', query === '' && changes.length === 0 ? nothing : 'No change matches.'));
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
  const box = searchBox('q', 'Search by address, day or words');
  return card('Changes', el('div.toolbar', box, sectionMenu, kindMenu, status, download), results);
}

function rowsOf({ site, mainFolder, events, alerts, refusedRuns }: ChangesReport): Change[] {
  const rows: Omit<Change, 'section' | 'kindName'>[] = [
    ...alerts.flatMap(({ at, headline, urls }) =>
      urls.map((alerted) => {
        const words = `${headline}: ${causeWords(alerted)}. ${stateWords(alerted)}`;
        return { at, url: alerted.url, kind: 'alert' as const, words };
      }),
    ),
    ...refusedRuns.map((run) => ({
      at: run.at,
      url: site,
      kind: 'refusal' as const,
      words: refusalWords(run).join('\n'),
    })),
    ...events.map((event) => ({ at: event.at, url: event.url, kind: kindOf(event), words: eventWords(event) })),
  ];
  const sections = sectionsOf(
    rows.map(({ url }) => url),
    mainFolder,
  );
  // The sort is stable, so the rows of one run keep their order.
  return rows
    .map((row, i): Change => ({ ...row, section: sections[i] ?? '', kindName: KINDS[row.kind].name }))
    .sort((a, b) => Number(a.at < b.at) - Number(a.at > b.at));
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
