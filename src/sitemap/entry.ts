import type { Entry, EntryInput } from '../core/entry.ts';
import { typedDate } from './dates.ts';
import { fitAlternate, fitImages, fitNews, fitVideo } from './extensions.ts';
import { readFields } from './fields.ts';
import { readLoc } from './loc.ts';

/** A program's entry in the form that can be written, or what is wrong with it. */
export function checkedEntry(entry: EntryInput, keepUnicode: boolean): Entry | string {
  const read = readLoc(String(entry.loc ?? ''), keepUnicode);
  if (typeof read === 'string') return read;
  const { loc } = read;
  const fields = readFields({
    ...entry,
    lastmod: entry.lastmod && typedDate(entry.lastmod),
    priority: entry.priority?.toString(),
  });
  if (typeof fields === 'string') return fields;
  let problem: string | undefined;
  const fit = <T extends object>(value: T | string): T[] => {
    if (typeof value !== 'string') return [value];
    problem ??= value;
    return [];
  };
  const extensions = {
    alternates: entry.alternates?.flatMap((alternate) => fit(fitAlternate(alternate))),
    images: entry.images && fitImages(entry.images.flatMap((image) => fit(readLoc(image))).map((image) => image.loc)),
    videos: entry.videos?.flatMap((video) => fit(fitVideo(video, loc))),
    news: entry.news && fit(fitNews(entry.news))[0],
  };
  return problem ?? { loc, ...fields, ...extensions };
}
