// Finds what Google's extensions describe. Whether an item is complete is judged when the sitemap is written.
import type { Element } from 'domhandler';
import type { NewsArticle, Video } from '../model.ts';
import { MAX_IMAGES, MAX_VIDEO_DESCRIPTION } from '../sitemap/protocol.ts';
import { textOf } from './json-ld.ts';
import type { Resolve } from './links.ts';
import { type Metadata, metaOf } from './metadata.ts';
import { select } from './query.ts';
import type { Attributes } from './tag.ts';

const LAZY = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy'];
const MAX_VIDEOS = 100;

export function readImages(resources: Element, resolve: Resolve): string[] {
  const urls = new Set<string>();
  for (const { attribs } of select(resources, 'img, root > source')) {
    if (attribs.width === '1' && attribs.height === '1') continue;
    const lazySet = attribs['data-srcset'] ?? attribs['data-lazy-srcset'];
    // A lazy image's `src` is a placeholder, and the sizes of a `srcset` are all one image.
    const single = (lazySet ? LAZY : [...LAZY, 'src'])
      .map((name) => attribs[name]?.trim())
      .find((value) => value && !/^data:|^#|\{\{|\$\{/.test(value));
    const largest = largestOf(lazySet ?? attribs.srcset);
    for (const href of [single, largest]) {
      const url = href && urls.size < MAX_IMAGES ? resolve(href) : undefined;
      if (url) urls.add(url);
    }
  }
  return [...urls];
}

/** A URL in a `srcset` ends at white space, and may hold commas. */
function largestOf(srcset: string | undefined): string | undefined {
  let best: { url?: string; size: number } = { size: 0 };
  const candidates = /([^\s,]\S*)(?:(?<=,)|\s*([^,]*))/g;
  for (const [, url = '', descriptor = ''] of srcset?.matchAll(candidates) ?? []) {
    const size = Number.parseFloat(descriptor) || 1;
    if (size > best.size) best = { url: url.endsWith(',') ? url.slice(0, -1) : url, size };
  }
  return best.url;
}

export function readVideos(page: Metadata, resources: Element, resolve: Resolve): Partial<Video>[] {
  const url = (href: string | undefined): string | undefined => (href?.trim() ? resolve(href) : undefined);
  const ofPage = {
    title: metaOf(page, 'og:title') ?? page.title,
    description: metaOf(page, 'og:description', 'description'),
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

  const shared = url(metaOf(page, 'og:video:secure_url', 'og:video', 'og:video:url'));
  const isFile =
    /^video\//.test(metaOf(page, 'og:video:type') ?? '') ||
    /\.(?:mp4|m4v|webm|og[gv]|mov|m3u8|mpe?g|avi)(?:\?|$)/i.test(shared ?? '');
  const durationSeconds = Number(metaOf(page, 'og:video:duration', 'video:duration')) || undefined;
  const poster = url(metaOf(page, 'og:image'));
  const openGraph = shared
    ? [{ ...ofPage, thumbnailLoc: poster, [isFile ? 'contentLoc' : 'playerLoc']: shared, durationSeconds }]
    : [];

  const embedded = select(resources, 'video')
    .slice(0, MAX_VIDEOS)
    .map((video) => {
      const sources = [video, ...(video.children as Element[])].map(({ attribs }) =>
        url(attribs.src ?? attribs['data-src']),
      );
      const known = [shared, ...described.map(({ contentLoc }) => contentLoc)].find(
        (loc) => loc && sources.includes(loc),
      );
      const { title, poster: own }: Attributes = video.attribs;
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
  const videos: Partial<Video>[] = [];
  for (const candidate of candidates.slice(0, MAX_VIDEOS)) {
    const locs = [candidate.contentLoc, candidate.playerLoc].filter(Boolean);
    const same = videos.find((video) => locs.includes(video.contentLoc) || locs.includes(video.playerLoc));
    const fields = Object.entries(candidate).filter(([, value]) => value !== undefined);
    const video = Object.fromEntries(
      fields.map(([key, value]) => [
        key,
        typeof value === 'string' ? value.slice(0, 2 * MAX_VIDEO_DESCRIPTION) : value,
      ]),
    );
    if (same) Object.assign(same, { ...video, ...same });
    else videos.push(video);
  }
  return videos;
}

function secondsOf(duration: string | undefined): number | undefined {
  const match = /^P(?:0Y0M)?(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/i.exec(duration?.slice(0, 40) ?? '');
  return match
    ? [86_400, 3600, 60, 1].reduce((sum, unit, i) => sum + unit * Number(match[i + 1] ?? 0), 0) || undefined
    : undefined;
}

export function readNews(page: Metadata): Partial<NewsArticle> | undefined {
  const article = page.jsonLd.find(
    ({ types, depth }) => depth === 0 && types.some((type) => /Article$|BlogPosting$/.test(type)),
  )?.fields;
  const publicationDate = textOf(article?.datePublished) ?? metaOf(page, 'article:published_time');
  if (!publicationDate) return undefined;
  const publisherId = textOf(article?.publisher, '@id');
  const publisher = page.jsonLd.find(
    ({ fields }) => publisherId && fields['@id'] === publisherId && fields.name,
  )?.fields;
  return {
    publication: textOf(publisher ?? article?.publisher, 'name') ?? metaOf(page, 'og:site_name'),
    language: textOf(article?.inLanguage, 'alternateName') ?? page.language ?? metaOf(page, 'og:locale'),
    publicationDate,
    title: textOf(article?.headline ?? article?.name) ?? metaOf(page, 'og:title') ?? page.title,
  };
}
