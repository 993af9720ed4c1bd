import type { SearchEngine } from '../core/model.ts';

export const SITEMAP_NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';

/** By prefix, in the order in which a file declares them. Baidu's ends in a slash. */
export const NAMESPACES = {
  xhtml: 'http://www.w3.org/1999/xhtml',
  image: 'http://www.google.com/schemas/sitemap-image/1.1',
  video: 'http://www.google.com/schemas/sitemap-video/1.1',
  news: 'http://www.google.com/schemas/sitemap-news/0.9',
  mobile: 'http://www.baidu.com/schemas/sitemap-mobile/1/',
} as const;
export type Prefix = keyof typeof NAMESPACES;

export const MAX_URLS = 50_000;
export const MAX_BYTES = 52_428_800;
/** The schema's shortest `loc`. */
export const MIN_LOC_LENGTH = 12;
export const MAX_IMAGES = 1000;
export const MAX_NEWS = 1000;
export const MAX_VIDEO_TITLE = 100;
export const MAX_VIDEO_DESCRIPTION = 2048;
export const MAX_VIDEO_SECONDS = 28_800;
/** From an older reprint of Baidu's manual, so only ever a warning. */
export const BAIDU_MAX_LOC_BYTES = 256;

/** Baidu asks for "under 10 MB" without saying which megabyte it means, so the smaller is taken. */
export function fileLimits(engine: SearchEngine | undefined): { bytes: number; parts: number } {
  return engine === 'baidu' ? { bytes: 10_000_000, parts: 49_999 } : { bytes: MAX_BYTES, parts: 50_000 };
}

export const NEWS_LANGUAGE = /^(?:zh-cn|zh-tw|[a-z]{2,3})$/;
