import type { Element } from 'domhandler';
import { parse, pattern, toSeconds } from 'iso8601-duration';
import type { Video } from '../../core/entry.ts';
import { MAX_VIDEO_DESCRIPTION } from '../../sitemap/protocol.ts';
import { type Fact, type ParsedPage, unlessEmpty } from '../fact.ts';
import { textOf } from '../json-ld.ts';
import { query } from '../query.ts';

const VIDEO = query('video');
const VIDEO_SOURCE = query('video > source');
const MAX_VIDEOS = 100;

/** Whether a video is complete is judged when the sitemap is written. */
export const videos: Fact<readonly Partial<Video>[]> = {
  name: 'videos',
  queries: [VIDEO, VIDEO_SOURCE],
  read: (page) => unlessEmpty(readVideos(page)),
};

function readVideos(page: ParsedPage): Partial<Video>[] {
  const url = (href: string | undefined): string | undefined => (href?.trim() ? page.resolve(href) : undefined);
  const ofPage = {
    title: page.meta('og:title') ?? page.title,
    description: page.meta('og:description', 'description'),
  };

  const described = page.jsonLd
    .filter(({ types }) => types.includes('VideoObject'))
    .map(({ fields }) => ({
      thumbnailLoc: url(textOf(fields.thumbnailUrl ?? fields.thumbnail, 'url', 'contentUrl')),
      title: textOf(fields.name),
      description: textOf(fields.description) ?? ofPage.description,
      contentLoc: url(textOf(fields.contentUrl)),
      playerLoc: url(textOf(fields.embedUrl)),
      durationSeconds: secondsOf(textOf(fields.duration)),
      publicationDate: textOf(fields.uploadDate ?? fields.datePublished),
    }));

  const shared = url(page.meta('og:video:secure_url', 'og:video', 'og:video:url'));
  const isFile =
    /^video\//.test(page.meta('og:video:type') ?? '') ||
    /\.(?:mp4|m4v|webm|og[gv]|mov|m3u8|mpe?g|avi)(?:\?|$)/i.test(shared ?? '');
  const durationSeconds = Number(page.meta('og:video:duration', 'video:duration')) || undefined;
  const poster = url(page.meta('og:image'));
  const openGraph = shared
    ? [{ ...ofPage, thumbnailLoc: poster, [isFile ? 'contentLoc' : 'playerLoc']: shared, durationSeconds }]
    : [];

  const embedded = page
    .select(VIDEO)
    .slice(0, MAX_VIDEOS)
    .map((video) => {
      const sources = [video, ...(video.children as Element[]).filter(({ name }) => name === 'source')].map(
        ({ attribs }) => url(attribs.src ?? attribs['data-src']),
      );
      const known = [shared, ...described.map(({ contentLoc }) => contentLoc)].find(
        (loc) => loc && sources.includes(loc),
      );
      const { title, poster: own } = video.attribs;
      return {
        ...ofPage,
        title: title ?? ofPage.title,
        thumbnailLoc: url(own) ?? poster,
        contentLoc: known ?? sources.find(Boolean),
      };
    });
  return merged([...described, ...openGraph, ...embedded]);
}

/** One video is often described three times. The first source wins, and the others fill its gaps. */
function merged(candidates: readonly Partial<Video>[]): Partial<Video>[] {
  const distinct: Partial<Video>[] = [];
  for (const candidate of candidates.slice(0, MAX_VIDEOS)) {
    const locs = [candidate.contentLoc, candidate.playerLoc].filter(Boolean);
    const same = distinct.find((video) => locs.includes(video.contentLoc) || locs.includes(video.playerLoc));
    const fields = Object.entries(candidate).filter(([, value]) => value !== undefined);
    const video = Object.fromEntries(
      fields.map(([key, value]) => [
        key,
        typeof value === 'string' ? value.slice(0, 2 * MAX_VIDEO_DESCRIPTION) : value,
      ]),
    );
    if (same) Object.assign(same, { ...video, ...same });
    else distinct.push(video);
  }
  return distinct;
}

/** Undefined for anything but a whole ISO 8601 duration, such as `PT2M5S`. */
function secondsOf(typed = ''): number | undefined {
  // Sites often leave out the T, without which M would mean months.
  const duration = typed
    .slice(0, 40)
    .toUpperCase()
    .replace(/^P(?=[\d.HMS]+$)/, 'PT');
  if (pattern.exec(duration)?.[0] !== duration) return undefined;
  try {
    // Counted from a fixed day, so that a change to summer time cannot add an hour.
    return toSeconds(parse(duration), new Date(0)) || undefined;
  } catch {
    return undefined;
  }
}
