// Reads a plain list, a table, or a plain list with a table below it.
import type { ListWarning } from '../sitemap/message.ts';
import type { FoundTable } from './find-table.ts';
import { type BatchReader, SAMPLE_LINES } from './lines.ts';
import { isBareUrl, isCommentLine, plainRow } from './plain-line.ts';
import type { Row } from './row.ts';
import { isAddress, urlRow } from './typed-url.ts';

type OnGuess = (guess: ListWarning) => void;

/** Each search reads a sample again, and a list of URLs with commas could ask for one at every other line. */
const MAX_SEARCHES_AMONG_URLS = 20;
const MAX_SEARCHES = 200;

/** `sample` is the first lines of the file. The code for tables loads only for files that may need it. */
export async function textReader(sample: readonly string[], onGuess: OnGuess): Promise<BatchReader> {
  if (sample.every((line) => /^(?:https?:\/\/[^\s,;|，]*|\s*)$/.test(line))) return plainReader(onGuess);
  const { findTable } = await import('./find-table.ts');
  const { pastedTable } = await import('./pasted-table.ts');
  // The lines above a pasted table are judged without it.
  let above = '';
  const end = sample.findIndex((line, at) => {
    if (above && pastedTable(above, sample.slice(at), at + 1)) return true;
    if (isAddress(line.trim())) above = line;
    return false;
  });
  const top = end < 0 ? undefined : findTable(sample.slice(0, end));
  const found = top && !top.table ? top : findTable(sample);
  return (await readerOf(found, onGuess)) ?? plainReader(onGuess, found.headingLine);
}

async function readerOf({ table, guesses }: FoundTable, onGuess: OnGuess): Promise<BatchReader | undefined> {
  guesses.forEach(onGuess);
  return table && (await import('./table.ts')).tableReader(table, onGuess);
}

/** Reads one URL a line, and hands the rest of the file over once a table begins. */
function plainReader(onGuess: OnGuess, headingLine?: number): BatchReader {
  let readTable: BatchReader | undefined;
  let held: readonly string[] = [];
  let above = '';
  let searches = 0;

  const mayOpenTable = (text: string): boolean =>
    above !== '' &&
    searches < (text.startsWith('http') ? MAX_SEARCHES_AMONG_URLS : MAX_SEARCHES) &&
    /[\t,;|]/.test(text);

  return async (batch, last) => {
    if (readTable) return readTable(batch, last);
    const lines = held.length > 0 ? [...held, ...batch.lines] : batch.lines;
    const first = batch.first - held.length;
    const rows: Row[] = [];
    held = [];
    for (let at = 0; at < lines.length; at++) {
      const line = first + at;
      const typed = lines[at] as string;
      const text = typed.trim();
      if (text === '' || isCommentLine(text) || line === headingLine) continue;
      const isLoneUrl = isBareUrl(typed);
      if (!isLoneUrl && mayOpenTable(typed)) {
        if (!last && lines.length - at < SAMPLE_LINES) {
          held = lines.slice(at);
          break;
        }
        searches++;
        const { pastedTable } = await import('./pasted-table.ts');
        const found = pastedTable(above, lines.slice(at, at + SAMPLE_LINES), line);
        readTable = found && (await readerOf(found, onGuess));
        if (readTable) return rows.concat(await readTable({ first: line, lines: lines.slice(at) }, last));
      }
      rows.push(isLoneUrl ? urlRow(line, text) : plainRow(text, line));
      if (isLoneUrl || isAddress(text)) above = typed;
    }
    return rows;
  };
}
