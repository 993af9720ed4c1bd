// What a crawl's result is compared with: the sitemap being replaced, `--previous`, or the state's last run.

import { readPrevious } from '../crawl/previous.ts';
import { dateKeeper, urlsOfRows } from '../crawl/seeds.ts';
import { type CrawlJob, fetchFor } from '../crawl/setup.ts';
import { resolveSite } from '../crawl/target.ts';
import { type DatesFile, readDatesFile } from '../history/dates-file.ts';
import type { Destination } from '../model.ts';
import type { CrawlSettings } from '../options/commands.ts';
import type { UrlList } from '../store/url-list.ts';
import { originOf } from '../url/normalise.ts';
import { isStillPublished, replacedRows } from './replaced.ts';

interface Before {
  /** How many URLs the sitemap had. */
  readonly listed: number;
  /** The URLs of `--previous`, where it is needed. */
  readonly previous: UrlList | undefined;
  /** What `--dates` holds, unless the state knows better. */
  readonly datesFile: DatesFile | undefined;
  readonly datesStamp: string | undefined;
}

export async function readBefore(job: CrawlJob, destination: Destination, settings: CrawlSettings): Promise<Before> {
  const { state, target, http, call } = job;
  const published = state.get('published');
  const { site, root } = resolveSite(target, originOf(target.start), settings);
  const found = settings.dates === undefined ? undefined : await readDatesFile(settings.dates, root, call.warn);
  // A file that the state has not seen comes from a later run on another machine.
  const dates = {
    datesFile: published?.datesStamps?.includes(found?.stamp) ? undefined : found,
    datesStamp: found?.stamp,
  };
  if (published && (await isStillPublished(destination, published)))
    return { listed: published.listed, previous: undefined, ...dates };

  let inDestination: number | undefined;
  const onDates = dateKeeper(state, 'replaced');
  for await (const rows of replacedRows(destination, settings)) {
    inDestination = (inDestination ?? 0) + rows.length;
    urlsOfRows(rows, site, { onDates });
  }
  const previous =
    settings.previous !== undefined && (!published || inDestination === undefined)
      ? await readPrevious(settings.previous, state, site, target.folder ? http : fetchFor(job, site), call)
      : undefined;
  const dated = dates.datesFile?.pages.length;
  // The sitemap in a build folder is its generator's, which may list more than we did. Elsewhere the dates file may be stale.
  const replaced = dated === undefined ? inDestination : Math.max(dated, target.folder ? 0 : (inDestination ?? 0));
  const listed = previous?.size() ?? replaced ?? published?.listed ?? 0;
  return { listed, previous, ...dates };
}
