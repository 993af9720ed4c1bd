import type { EntryInput, Extensions } from '../core/entry.ts';
import type { TypedFields } from '../sitemap/fields.ts';
import type { Message } from '../sitemap/message.ts';

/** One item of a list, as it was typed. */
export interface Row extends TypedFields {
  readonly line: number;
  readonly loc: string;
  /** Why the line could not be taken apart. */
  readonly problem?: Message;
  /** The text beside the URL that was not read. */
  readonly passedOver?: string | undefined;
  /** The URL was kept whole, though its end may be a note. */
  readonly mayHoldNote?: boolean | undefined;
  /** Why a crawler's export excludes the URL. Only `build` uses this, since a crawl checks the URL itself. */
  readonly notIndexable?: NotIndexable | undefined;
  /** Its clicks, sessions or visits. */
  readonly traffic?: string | undefined;
  /** It is from an XML sitemap. */
  readonly isSitemapEntry?: boolean;
  /** An index names this URL as one of its parts. */
  readonly isPart?: boolean;
  /** Set where it has elements in other namespaces. */
  readonly extensions?: Extensions | undefined;
  /** The value that a library caller passed instead of a line of text. */
  readonly entry?: EntryInput;
}

/** The column that rules a row out. */
export type NotIndexable = 'status' | 'type' | 'indexable';

export function badRow(line: number, problem: Message): Row {
  return { line, loc: '', problem };
}
