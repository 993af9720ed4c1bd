import type { LineProblem, RepeatedLine } from '../../lists/line-notes.ts';
import { ListBuilder, type ListOptions } from '../../lists/list-builder.ts';
import { readList } from '../../lists/read-list.ts';
import type { Row } from '../../lists/row.ts';
import type { SitemapFile } from '../../sitemap/chunker.ts';
import type { Fields } from '../../sitemap/fields.ts';
import type { ListWarning } from '../../sitemap/message.ts';
import { listBytes, type OnProgress } from './bytes.ts';

export interface Settings extends ListOptions {
  readonly encoding: string | undefined;
  readonly defaults?: Fields;
}

export interface Made {
  readonly listed: number;
  /** The index, or the only file, comes first. There is none when no line could be used. */
  readonly files: readonly SitemapFile[];
  /** The addresses to give the search engine. Baidu reads no index, and is given its parts. */
  readonly addresses: readonly string[];
  readonly isForBaidu: boolean;
  readonly skipped: readonly LineProblem[];
  readonly ignoredCells: readonly LineProblem[];
  readonly repeatedLines: readonly RepeatedLine[];
  readonly warnings: readonly ListWarning[];
}

/** The page says these in sections of their own. */
const SHOWN_ELSEWHERE = ['baidu-index', 'cells-ignored'];

/** What `build` does, with the files kept in memory. */
export async function make(list: Blob, settings: Settings, signal: AbortSignal, onProgress: OnProgress): Promise<Made> {
  const builder = new ListBuilder(settings, settings.defaults);
  const files: SitemapFile[] = [];
  const warnings: ListWarning[] = [];
  const onGuess = (guess: ListWarning): void => {
    if (!warnings.some((known) => known.message === guess.message)) warnings.push(guess);
  };
  // Pasted text is always UTF-8, whatever was chosen for an earlier file.
  const encoding = list instanceof File ? settings.encoding : undefined;
  async function* batches(): AsyncGenerator<{ rows: Row[] }> {
    for await (const rows of readList(listBytes(list, onProgress), { encoding, onGuess })) {
      signal.throwIfAborted();
      yield { rows };
    }
  }
  for await (const file of builder.files(batches())) files.push(file);
  const { chunker, notes } = builder;
  const top = files.splice(-1);
  const isForBaidu = settings.engine === 'baidu';
  return {
    listed: chunker.listed,
    files: [...top, ...files],
    addresses: (isForBaidu && files.length > 0 ? files : top).map(({ name }) => chunker.urlOf(name)),
    isForBaidu,
    skipped: notes.skipped.first,
    ignoredCells: notes.ignoredCells.first,
    repeatedLines: notes.repeatedLines.first,
    warnings: [...warnings, ...builder.warnings()].filter(({ code }) => !SHOWN_ELSEWHERE.includes(code)),
  };
}
