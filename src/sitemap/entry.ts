import type { Entry, EntryInput } from '../core/entry.ts';
import { typedDate } from './dates.ts';
import { fitAlternate, fitImages, fitNews, fitVideo } from './extensions.ts';
import { readFields } from './fields.ts';
import { readLoc } from './loc.ts';
import { Message } from './message.ts';

/** A program's entry in the form that can be written, or what is wrong with it. */
export function checkedEntry(entry: EntryInput, keepUnicode: boolean): Entry | string {
  const read = readLoc(String(entry.loc ?? ''), keepUnicode);
  if (read instanceof Message) return String(read);
  const { loc } = read;
  const badFields: Message[] = [];
  const fields = readFields(
    {
      ...entry,
      lastmod: entry.lastmod && typedDate(entry.lastmod),
      priority: entry.priority?.toString(),
    },
    badFields,
  );
  const problems = badFields.map(String);
  const fit = <T extends object>(value: T | Message | string): T[] => {
    if (typeof value !== 'string' && !(value instanceof Message)) return [value];
    problems.push(String(value));
    return [];
  };
  const extensions = {
    alternates: entry.alternates?.flatMap((alternate) => fit(fitAlternate(alternate))),
    images: entry.images && fitImages(entry.images.flatMap((image) => fit(readLoc(image))).map((image) => image.loc)),
    videos: entry.videos?.flatMap((video) => fit(fitVideo(video, loc))),
    news: entry.news && fit(fitNews(entry.news))[0],
  };
  return problems[0] ?? { loc, ...fields, ...extensions };
}
