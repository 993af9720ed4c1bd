// Turns an Excel workbook into tab-separated text, with a line for each row. So it is read like any other table, and a line's
// number is the row's.
import { messageOf } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { typedDate } from '../sitemap/dates.ts';
import { type ListWarning, listWarning, Message, UnreadableList } from '../sitemap/message.ts';
import { isAbsolute, isAddress } from './typed-url.ts';
import { checkedArchive, wholeArchive } from './workbook-archive.ts';
import { readSheets } from './workbook-libraries.ts';

/** Text, a number, a boolean or a date. An empty cell is null. */
type Cell = unknown;

interface Sheet {
  readonly name: string;
  /** All have the same length. */
  readonly rows: readonly (readonly Cell[])[];
}

const ROWS_A_CHUNK = 1000;
/** A time of day or a duration is stored as a moment soon after the day from which Excel counts, in 1900 or 1904. */
const FIRST_YEAR_OF_DATES = 1905;

export async function* workbookText(
  bytes: AsyncIterable<Uint8Array>,
  onGuess: (guess: ListWarning) => void,
): AsyncGenerator<string> {
  const sheets = await sheetsOf(bytes);
  const withUrls = sheets.filter(hasColumnOfUrls);
  // Without such a column, the likeliest sheet is read, so that its rows are named with their faults.
  const sheet = withUrls[0] ?? sheets.find(mentionsUrl) ?? sheets.find(({ rows }) => rows.length > 0);
  if (!sheet) return;
  if (withUrls.length > 1) {
    const others = withUrls.slice(1).map(({ name }) => quote(name));
    const message = new Message('otherSheets', { value: quote(sheet.name), others: others.join(', ') });
    onGuess(listWarning('sheets-unused', message));
  }
  for (let at = 0; at < sheet.rows.length; at += ROWS_A_CHUNK)
    yield sheet.rows
      .slice(at, at + ROWS_A_CHUNK)
      .map(lineOf)
      .join('');
}

async function sheetsOf(bytes: AsyncIterable<Uint8Array>): Promise<Sheet[]> {
  const archive = await wholeArchive(bytes);
  try {
    // A sheet that is only a chart has no data.
    return (await readSheets(checkedArchive(archive).buffer)).map(({ sheet, data }) => ({
      name: sheet,
      rows: data ?? [],
    }));
  } catch (error) {
    if (error instanceof UnreadableList) throw error;
    throw new UnreadableList(new Message('damagedWorkbook', { english: messageOf(error) }));
  }
}

/** Whether some column, from its first URL or path down, has them in at least half of its filled cells. */
function hasColumnOfUrls({ rows }: Sheet): boolean {
  return (rows[0] ?? []).some((_, column) => {
    let [urls, filled] = [0, 0];
    for (const { [column]: cell } of rows) {
      if (typeof cell === 'string' && (isAbsolute(cell) || /^\/(?!\s)/.test(cell))) urls++;
      if (urls > 0 && cell !== null) filled++;
    }
    return urls > 0 && urls * 2 >= filled;
  });
}

function mentionsUrl({ rows }: Sheet): boolean {
  return rows.some((row) => row.some((cell) => typeof cell === 'string' && (isAddress(cell) || cell.includes('://'))));
}

/** A single column is a plain list, in which quotes need no escape. */
function lineOf(row: readonly Cell[]): string {
  const escaped = (text: string): string =>
    row.length > 1 && /"|^[<{]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  return `${row.map((cell) => escaped(textOf(cell))).join('\t')}\n`;
}

function textOf(cell: Cell): string {
  if (cell instanceof Date) return dateText(cell);
  // Excel shows 15 digits. A fourth decimal keeps 1.234 from being read as 1,234.
  if (typeof cell === 'number') return String(Number(cell.toPrecision(15))).replace(/\.\d{3}$/, '$&0');
  return String(cell ?? '').replace(/[\t\r\n]+/g, ' ');
}

/** A cell has no time zone. Its fraction of a day may fall just short of the second that was meant. */
function dateText(cell: Date): string {
  const date = new Date(Math.round(cell.getTime() / 1000) * 1000);
  const text = typedDate(date).replace('.000Z', '');
  return date.getUTCFullYear() < FIRST_YEAR_OF_DATES ? text.slice(-8) : text.replace('T00:00:00', '');
}
