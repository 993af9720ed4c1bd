// Brings Google's extension items into a form that the schemas accept. Each function returns the item, or what it lacks.

import type { Alternate, NewsArticle, Video } from '../core/entry.ts';
import { quote, shorten } from '../core/text.ts';
import { readDate } from './dates.ts';
import { isHreflang } from './hreflang.ts';
import { readLoc } from './loc.ts';
import { Message } from './message.ts';
import { MAX_IMAGES, MAX_VIDEO_DESCRIPTION, MAX_VIDEO_SECONDS, MAX_VIDEO_TITLE, NEWS_LANGUAGE } from './protocol.ts';
import { xmlCharacters } from './xml.ts';

function locOf(url: string | undefined): string | undefined {
  const read = readLoc(url ?? '');
  return read instanceof Message ? undefined : read.loc;
}

function dateOf(typed: string | undefined): string | undefined {
  const date = readDate(typed ?? '');
  return typeof date === 'string' ? undefined : date.text;
}

function words(text: string | undefined, length: number): string {
  return shorten(
    xmlCharacters(text ?? '')
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );
}

export function fitImages(urls: readonly string[]): string[] {
  return [...new Set(urls.flatMap((url) => locOf(url) ?? []))].slice(0, MAX_IMAGES);
}

export function fitAlternate({ hreflang, href }: Alternate): Alternate | string {
  if (!isHreflang(hreflang))
    return `an alternate whose hreflang ${quote(hreflang)} is not a language such as "en" or "en-GB"`;
  const loc = locOf(href);
  return loc ? { hreflang, href: loc } : 'an alternate without a valid URL';
}

export function fitVideo(video: Partial<Video>, pageLoc: string): Video | string {
  const [contentLoc, playerLoc] = [video.contentLoc, video.playerLoc]
    .map(locOf)
    .map((loc) => (loc === pageLoc ? undefined : loc));
  const thumbnailLoc = locOf(video.thumbnailLoc);
  const title = words(video.title, MAX_VIDEO_TITLE);
  const description = words(video.description, MAX_VIDEO_DESCRIPTION);
  if (!contentLoc && !playerLoc) return 'a video without the URL of a file or player';
  if (!thumbnailLoc) return 'a video without a thumbnail';
  if (!title) return 'a video without a title';
  if (!description) return 'a video without a description';
  const seconds = Math.round(video.durationSeconds ?? 0);
  const durationSeconds = seconds >= 1 && seconds <= MAX_VIDEO_SECONDS ? seconds : undefined;
  return {
    thumbnailLoc,
    title,
    description,
    contentLoc,
    playerLoc,
    durationSeconds,
    publicationDate: dateOf(video.publicationDate),
  };
}

export function fitNews(article: Partial<NewsArticle>): NewsArticle | string {
  const publication = words(article.publication, 500);
  const title = words(article.title, 500);
  const publicationDate = dateOf(article.publicationDate);
  const language = newsLanguage(article.language ?? '');
  if (!publicationDate) return 'an article without a date of publication';
  if (!publication) return "an article without its publisher's name";
  if (!title) return 'an article without a title';
  if (!NEWS_LANGUAGE.test(language)) return 'an article without a language code';
  return { publication, language, publicationDate, title };
}

/** Google News takes a bare language, except for the two scripts of Chinese. */
function newsLanguage(tag: string): string {
  const [language = '', ...rest] = tag.trim().toLowerCase().split(/[-_]/);
  if (language !== 'zh') return language;
  return !rest.includes('hans') && rest.some((part) => ['hant', 'tw', 'hk', 'mo'].includes(part)) ? 'zh-tw' : 'zh-cn';
}
