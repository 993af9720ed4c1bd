// Reads one sitemap with its parts, and says of each file whose it is and how far it could be read.

import { EXTENSION_NAMES, type ExtensionName } from '../../core/entry.ts';
import { SitemapsmithError } from '../../core/errors.ts';
import type { Row } from '../../lists/row.ts';
import type { Site } from '../../url/site.ts';
import { type ListSource, readRows } from '../sources.ts';
import { type DatedUrls, type SeenFile, watched } from './whose.ts';

/** Hands over the rows of a sitemap and its parts. Rejects if the sitemap itself cannot be read. */
export type ReadEntries = (source: ListSource, onRow: (row: Row) => void, site: Site) => Promise<void>;

export interface SitemapFileRead extends SeenFile {
  /** Its public URL. A file in `--out` has none. */
  readonly address: string | undefined;
  readonly name: string;
  readonly extensions: Set<ExtensionName>;
  rows: number;
  /** How many of its rows the dates file has too. */
  datedRows: number;
  isXml?: boolean | undefined;
  isOurs?: boolean;
}

export interface FileRules {
  readonly site: Site;
  /** An audit reads with its own checks, and it checks our files too. */
  readonly check: ReadEntries | undefined;
  /** Nothing said that a sitemap is at this address, and a site may answer every URL with a page. */
  readonly isGuess: boolean;
  readonly dated: DatedUrls | undefined;
  mayRequest(url: string): boolean;
  isOurStamp(stamp: string): boolean;
  /** Whether the run before read a file of the site's at this address. */
  wasSitesOwn(address: string | undefined): boolean;
  onRow(row: Row, file: SitemapFileRead): void;
  readonly signal: AbortSignal;
}

/** The first is the sitemap itself. A file without a `stamp` was not read to its end, unless it has our mark. */
export async function readFiles(source: ListSource, rules: FileRules): Promise<SitemapFileRead[]> {
  const { site, check, isGuess, dated, signal } = rules;
  const files: SitemapFileRead[] = [];
  const begin = ({ url, name }: ListSource): SeenFile => {
    const address = url === undefined ? undefined : site.toPublic(new URL(url));
    if (address !== undefined && !rules.mayRequest(address))
      throw new SitemapsmithError('source-elsewhere', `${address} is barred or excluded, and is not requested.`);
    files.push({ address, name, extensions: new Set(), rows: 0, datedRows: 0 });
    return files.at(-1) as SeenFile;
  };
  const onRow = (row: Row): void => {
    const file = files.at(-1) as SitemapFileRead;
    if (file.isMarked || files[0]?.isMarked) return;
    file.rows++;
    file.isXml = row.isSitemapEntry;
    if (dated?.has(row)) file.datedRows++;
    for (const name of row.extensions ? EXTENSION_NAMES : []) if (row.extensions?.[name]) file.extensions.add(name);
    rules.onRow(row, file);
  };
  const noteError = (error: unknown): void => {
    // A destination that fails to answer must not pass for one without a sitemap.
    if (!(error instanceof SitemapsmithError) || error.code === 'unwritable' || signal.aborted) throw error;
    const file = files.at(-1);
    if (file && error.code !== 'source-elsewhere') file.error ??= error;
  };
  const readLeniently: ReadEntries = async (from) => {
    for await (const { rows } of readRows(from, { onBadPart: noteError, dropsUnreadUrls: true })) rows.forEach(onRow);
  };
  const takesAnything = (file: ListSource): boolean => check !== undefined && !(isGuess && file === source);
  await (check ?? readLeniently)(watched(source, { begin, takesAnything, skipsOurs: !check }), onRow, site).catch(
    noteError,
  );

  // An XML file that only agrees with the dates file is still the site's, if it was so in the run that wrote that file.
  const matchesDates = (group: readonly SitemapFileRead[]): boolean =>
    dated !== undefined &&
    group.every(
      ({ rows, datedRows, isXml, address }) => rows === datedRows && !(isXml && rules.wasSitesOwn(address)),
    ) &&
    group.reduce((sum, { rows }) => sum + rows, 0) === dated.size;
  const isOurs = (file: SitemapFileRead): boolean =>
    file.isMarked === true || (file.stamp !== undefined && rules.isOurStamp(file.stamp)) || matchesDates([file]);
  const areAllOurs = (files[0] !== undefined && isOurs(files[0])) || matchesDates(files);
  for (const file of files) file.isOurs = areAllOurs || isOurs(file);
  return files;
}
