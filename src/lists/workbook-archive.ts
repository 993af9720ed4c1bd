// Checks the zip archive of an .xlsx file before read-excel-file sees it. That library has no limits, and tests no checksum.
import { Message, UnreadableList } from '../sitemap/message.ts';
import { unzipSync, ZipPassThrough, zipSync } from './workbook-libraries.ts';

/** For the file, and for the XML in it once that is inflated. */
const MAX_MEBIBYTES = 256;
/** The library fills the rectangle from A1 to a sheet's last row and column, so one distant cell can cost gigabytes. */
const MAX_CELLS = 20_000_000;
/** As in Excel. */
const MAX_ROWS = 1_048_576;
const MAIN_PART = 'xl/workbook.xml';
/** The opening tag of a row, or of a cell that is not empty, with its column's letters and its row's number. */
const PLACE = /<(?:\w+:)?(?:row\s[^<>]*?\br=["'](\d+)|c\s[^<>]*?\br=["']([^\d"'<>]+)(\d+)["'][^<>]*(?<!\/)>)/g;

/** Spellings that the library misreads, and what it is given instead. */
const RESPELLINGS: readonly [spelling: RegExp, instead: string][] = [
  // LibreOffice's way to say that days count from 1904.
  [/(<(?:\w+:)?workbookPr\s[^<>]*date1904=")true"/g, '$11"'],
  // As text, an ISO date is not moved by this machine's time zone, and an error such as #REF! is not taken for an empty cell.
  [/(<(?:\w+:)?c\s[^<>]*\bt=")[de]"/g, '$1str"'],
  // A formula that a program wrote and nothing has calculated. As an empty cell, it would be lost in silence.
  [/(<c\s(?![^<>]*\bt=)[^<>]*)><f>[^<]*<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g, '$1 t="str"><v>#UNCALCULATED!</v></c>'],
  // Formats of dates without marks between their parts, such as yyyymmdd.
  [/(<(?:\w+:)?numFmt\s[^<>]*formatCode=")[dm]{0,6}yy[-dhmsty :]*"/gi, '$1yyyy-mm-dd"'],
];

/**
 * The workbook's XML in a new archive. It is not compressed, since the library would start threads to inflate it, which the
 * browser page forbids.
 */
export function checkedArchive(archive: Uint8Array): Uint8Array<ArrayBuffer> {
  const parts = partsOf(archive);
  if (!parts[MAIN_PART]) throw new UnreadableList(new Message('otherArchive', {}));
  const checksums = checksumsIn(archive);
  let cells = 0;
  for (const [name, bytes] of Object.entries(parts)) {
    if (!checksums.has(checksumOf(bytes))) throw new Error(`${name} does not match its checksum`);
    const xml = new TextDecoder().decode(bytes);
    cells += cellsSpannedBy(xml);
    if (cells > MAX_CELLS) throw tooLarge();
    const respelt = RESPELLINGS.reduce((text, [spelling, instead]) => text.replace(spelling, instead), xml);
    if (respelt !== xml) parts[name] = new TextEncoder().encode(respelt);
  }
  return zipSync(parts, { level: 0 });
}

function tooLarge(): UnreadableList {
  return new UnreadableList(new Message('largeWorkbook', { limit: MAX_MEBIBYTES, count: MAX_CELLS }));
}

/** A zip archive is read from its end, so it cannot be streamed. */
export async function wholeArchive(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const held: Uint8Array<ArrayBuffer>[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > MAX_MEBIBYTES << 20) throw tooLarge();
    held.push(new Uint8Array(chunk));
  }
  return new Uint8Array(await new Blob(held).arrayBuffer());
}

/** No part inflates beyond the size that the archive states for it, so the sizes are added up before any is inflated. */
function partsOf(archive: Uint8Array): Record<string, Uint8Array> {
  const isNeeded = ({ name }: { name: string }): boolean =>
    /^xl\/(?!pivot|calcChain|drawings|charts).*\.xml(?:\.rels)?$/.test(name);
  let bytes = 0;
  unzipSync(archive, {
    filter(part): boolean {
      if (isNeeded(part)) bytes += Math.max(part.size, part.originalSize);
      return false;
    },
  });
  if (bytes > MAX_MEBIBYTES << 20) throw tooLarge();
  return unzipSync(archive, { filter: isNeeded });
}

/** Each entry of a zip's directory starts with `PK\1\2`, and has its CRC-32 at byte 16: APPNOTE.TXT section 4.3.12. */
function checksumsIn(archive: Uint8Array): Set<number> {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.length);
  const checksums = new Set<number>();
  for (let at = archive.indexOf(0x50); at >= 0 && at + 20 <= archive.length; at = archive.indexOf(0x50, at + 1))
    if (view.getUint32(at) === 0x504b0102) checksums.add(view.getInt32(at + 16, true));
  return checksums;
}

function checksumOf(bytes: Uint8Array): number {
  const entry = new ZipPassThrough('');
  entry.ondata = (): void => {};
  entry.push(bytes, true);
  return entry.crc;
}

/** An empty row that has only a format counts as one cell. */
function cellsSpannedBy(xml: string): number {
  let [rows, filledRows, columns] = [0, 0, 0];
  for (const [, row, letters = '', cellRow = 0] of xml.matchAll(PLACE)) {
    rows = Math.max(rows, Number(row ?? cellRow));
    if (letters === '') continue;
    filledRows = rows;
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows > MAX_ROWS ? Number.POSITIVE_INFINITY : Math.max(rows, filledRows * columns);
}
