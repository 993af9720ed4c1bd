// Starting points beyond the start URL.

import { count, some } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';
import { dateKeeper } from '../history/site-dates.ts';
import { hasDecomposedLetter } from '../lists/typed-url.ts';
import { Message } from '../sitemap/message.ts';
import type { OnDates, OnRow } from '../sources/site-urls.ts';
import { urlsIn } from '../sources/site-urls.ts';
import type { ListSource } from '../sources/sources.ts';
import { openSource } from '../sources/sources.ts';
import type { Site } from '../url/site.ts';
import type { CrawlContext } from './context.ts';

async function* seedsIn(
  source: ListSource,
  site: Site,
  warn: Warn,
  encoding: string | undefined,
  hooks: { readonly onDates: OnDates; readonly onRow: OnRow | undefined },
): AsyncGenerator<string[]> {
  const badLines: string[] = [];
  let elsewhere = 0;
  let total = 0;
  let decomposedLine: number | undefined;
  const onRow: OnRow = (url, row) => {
    if (hasDecomposedLetter(row.loc)) decomposedLine ??= row.line;
    hooks.onRow?.(url, row);
  };
  const onBadPart = ({ message }: Error): void => warn('seeds-skipped', message);
  for await (const urls of urlsIn(source, site, {
    warn,
    encoding,
    onBadPart,
    onRow,
    onDates: hooks.onDates,
    onBadLine: (line) => badLines.push(String(line)),
  })) {
    const here = urls.filter((url) => site.has(url));
    total += urls.length;
    elsewhere += urls.length - here.length;
    yield here;
  }
  if (decomposedLine)
    warn('decomposed-letters', `${source.name}: ${new Message('decomposed', { line: String(decomposedLine) })}`);
  if (total + badLines.length === 0) warn('seeds-skipped', `${source.name} holds no URL.`);
  if (badLines.length > 0)
    warn(
      'seeds-skipped',
      `${source.name} has no usable URL on ${badLines.length === 1 ? 'line' : 'lines'} ${some(badLines, 5)}.`,
    );
  if (elsewhere > 0)
    warn(
      'seeds-skipped',
      `${source.name} has ${count(elsewhere, 'URL')} that ${elsewhere === 1 ? 'is' : 'are'} not on ${site.origin}.`,
    );
}

export async function* seedsOf(
  { target, http, fetch, site, state, call, settings, onSeed }: CrawlContext,
  names: readonly string[],
  flag: string,
): AsyncGenerator<string[]> {
  const remote = {
    fetch: target.folder ? http : fetch,
    signal: call.signal,
    locate: (url: string) => site.toCrawled(url),
  };
  for (const name of names)
    yield* seedsIn(openSource(name, flag, remote), site, call.warn, settings.encoding, {
      onDates: dateKeeper(state, 'seeds'),
      onRow: onSeed,
    });
}

/** Adds starting points, and returns their ids. */
export async function addSeeds(
  { urls, frontier }: CrawlContext,
  batches: AsyncIterable<readonly string[]> | Iterable<readonly string[]>,
): Promise<number[]> {
  const ids: number[] = [];
  for await (const batch of batches) for (const url of batch) ids.push(urls.idOf(url));
  for (const id of ids) frontier.seed(id);
  return ids;
}
