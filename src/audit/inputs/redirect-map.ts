// Reads the table of old and new addresses that `--redirects` names.
import { parse } from 'csv-parse/sync';
import { usageError } from '../../errors.ts';
import { count, quote, some } from '../../text.ts';
import { originOf, parseHttpUrl, pathOf } from '../../url/normalise.ts';
import type { Site } from '../../url/site.ts';
import type { Warn } from '../../warnings.ts';

/** One row, as it was typed: each address is a URL or a path. */
export interface MapRow {
  readonly from: string;
  readonly to: string;
}

export interface PlannedRedirect {
  /** The old address, and the same on the audited site. */
  readonly url: string;
  readonly here: string;
  readonly to: string;
}

interface Line {
  readonly number: number;
  readonly cells: readonly string[];
}

const DELIMITERS = ['\t', ';', ',', '|', ' '];
const ADDRESS = /^(?:https?:\/\/|\/|www\.)/i;
/** In `_redirects`, a rule with such a status is no redirect. */
const SERVES_A_PAGE = /^[24]\d\d!?$/;
const NAMES_OLD =
  /(?<![a-z])(?:old|from|source|src|origin\w*|legacy|previous|alte?r?|von|quelle|ancien\w*|antigu\w*)|旧|原/i;
const NAMES_NEW = /(?<![a-z])(?:new|to(?![a-z])|target|dest|final|neu|nach|ziel|nouve|nuev)|新|目标/i;

/** `name` is the file's, for messages. A row that cannot be read is an error, since a gate must not pass what it skipped. */
export function readRedirectMap(text: string, name: string, warn: Warn): MapRow[] {
  const readings = DELIMITERS.map((delimiter) => linesOf(text, delimiter));
  const pairs = readings.map((lines) => lines.filter(({ cells }) => cells.filter(isAddress).length > 1).length);
  if (Math.max(...pairs) === 0)
    throw usageError(
      `--redirects ${quote(name)} has no row with an old and a new address. Give a CSV or text file with two columns of URLs, or of paths that start with /.`,
    );
  const lines = readings[pairs.indexOf(Math.max(...pairs))] as Line[];
  const first = lines.findIndex(({ cells }) => cells.some(isAddress));
  const body = lines.slice(first);
  const header = lines.slice(0, first).findLast(({ cells }) => cells.filter(Boolean).length > 1)?.cells ?? [];
  const [fromAt, toAt] = columnsOf(body, header);

  const rows: MapRow[] = [];
  const skipped = { 'no new address': [] as number[], 'a wildcard': [] as number[] };
  for (const { number, cells } of body) {
    const [from = '', to = ''] = [cells[fromAt], cells[toAt]];
    const refuse = (cause: string): Error => usageError(`--redirects ${quote(name)}, line ${number}: ${cause}.`);
    if (cells.join() === header.join()) continue;
    if (header.length > 0 && cells.slice(header.length).some(Boolean))
      throw refuse('the row has more cells than the header. Put quotes around an address that holds the separator');
    const bad = [from, ...(/^(?:|-|#?n\/a|40\d|410)$/i.test(to) ? [] : [to])].find((cell) => !isAddress(cell));
    if (bad !== undefined) throw refuse(`${quote(bad)} is neither a URL nor a path that starts with /`);
    if (!isAddress(to)) skipped['no new address'].push(number);
    else if (/\*|\/:\w/.test(from)) skipped['a wildcard'].push(number);
    else rows.push({ from: withScheme(from), to: withScheme(to) });
  }
  for (const [what, numbers] of Object.entries(skipped)) {
    const where = `${numbers.length === 1 ? 'line' : 'lines'} ${some(numbers.map(String), 5)}`;
    if (numbers.length > 0)
      warn(
        'redirects-skipped',
        `${name} has ${count(numbers.length, 'row')} with ${what}, which cannot be checked: ${where}.`,
      );
  }
  return rows;
}

function withScheme(address: string): string {
  return /^www\./i.test(address) ? `https://${address}` : address;
}

function isAddress(cell: string): boolean {
  return ADDRESS.test(cell) && parseHttpUrl(withScheme(cell), 'https://site.invalid') !== undefined;
}

/** Without empty lines and comments. A wrong delimiter gives rows that hold no pair, or none at all. */
function linesOf(text: string, delimiter: string): Line[] {
  const plain = text.replace(/\r\n?/g, '\n').replace(/[\u200b-\u200d\u2060\ufeff]/g, '');
  if (delimiter === ' ') {
    // In `_redirects`, the parameters of a query follow its path, with spaces between.
    const joined = (line: string): string =>
      line
        .trim()
        .replace(/^(\/\S*)((?:\s+[^\s/=]+=\S*)+)/, (_, path, query) => `${path}?${query.trim().replace(/\s+/g, '&')}`);
    return plain
      .split('\n')
      .map((line, i) => ({ number: i + 1, cells: joined(line).split(/\s+/) }))
      .filter((line) => isFilled(line) && !SERVES_A_PAGE.test(line.cells[2] ?? ''));
  }
  const lines: Line[] = [];
  try {
    parse(plain, {
      delimiter,
      relax_quotes: true,
      relax_column_count: true,
      ltrim: delimiter !== '\t',
      on_record: (cells: string[], { lines: number }) =>
        void lines.push({ number, cells: cells.map((cell) => cell.trim()) }),
    });
  } catch {
    lines.push({ number: (lines.at(-1)?.number ?? 0) + 1, cells: ['"'] });
  }
  return lines.filter(isFilled);
}

function isFilled({ cells }: Line): boolean {
  return cells.some(Boolean) && !cells[0]?.startsWith('#');
}

/** The columns that hold addresses, the old one first unless the header says otherwise. */
function columnsOf(body: readonly Line[], header: readonly string[]): [number, number] {
  const columns = [
    ...new Set(body.flatMap(({ cells }) => cells.flatMap((cell, i) => (isAddress(cell) ? i : [])))),
  ].sort((a, b) => a - b);
  const named = (names: RegExp, other: RegExp): number | undefined =>
    columns.find((i) => names.test(header[i] ?? '') && !other.test(header[i] ?? ''));
  const toNamed = named(NAMES_NEW, NAMES_OLD);
  const fromAt = named(NAMES_OLD, NAMES_NEW) ?? (columns.find((i) => i !== toNamed) as number);
  return [fromAt, toNamed ?? (columns.find((i) => i !== fromAt) as number)];
}

/** An old address is asked for on the audited site, whatever its host. So is a new one on the old host or on `productionOrigin`. */
export function plannedRedirects(
  rows: readonly MapRow[],
  site: Site,
  productionOrigin: string | undefined,
): PlannedRedirect[] {
  const spelt = (address: string): string => site.toPublic(parseHttpUrl(address, site.origin) as URL);
  const onSite = (url: string): string => spelt(site.origin + pathOf(url));
  const planned = rows.map(({ from, to }): PlannedRedirect => {
    const [url, target] = [spelt(from), spelt(to)];
    const isOwn = [originOf(url), productionOrigin].includes(originOf(target));
    return { url, here: onSite(url), to: isOwn ? onSite(target) : target };
  });
  return [...new Map(planned.map((row) => [`${row.url} ${row.to}`, row])).values()];
}
