// Checks the extensions of one `url` by Google's and Baidu's documentation, which asks for more than their schemas do.
import { grouped, quote } from '../core/text.ts';
import { isHreflang } from '../sitemap/hreflang.ts';
import {
  MAX_IMAGES,
  MAX_VIDEO_DESCRIPTION,
  MAX_VIDEO_SECONDS,
  MAX_VIDEO_TITLE,
  NAMESPACES,
  NEWS_LANGUAGE,
} from '../sitemap/protocol.ts';
import { childText, type XmlElement } from '../sitemap/xml-reader.ts';
import type { Flag } from './findings.ts';
import { checkSeconds, DATE_FIX, timeOf, urlOf } from './values.ts';

interface Field {
  readonly required?: boolean;
  readonly accepts: (text: string) => boolean;
  readonly fix: string;
  /** Checks an accepted value for what only the schema asks. */
  readonly checkSchema?: (text: string, line: number, flag: Flag) => void;
}

const url: Field = { accepts: (text) => urlOf(text) instanceof URL, fix: 'Write an absolute, percent-encoded URL' };
const date: Field = { accepts: (text) => timeOf(text) !== undefined, fix: DATE_FIX, checkSchema: checkSeconds };
const yesOrNo: Field = { accepts: (text) => /^(?:yes|no)$/i.test(text), fix: 'Write yes or no' };
const words = (most: number): Field => ({
  accepts: (text) => text !== '' && [...text].length <= most,
  fix: `Write from 1 to ${grouped(most)} characters`,
});
const number = (form: RegExp, least: number, most: number): Field => ({
  accepts: (text) => form.test(text) && Number(text) >= least && Number(text) <= most,
  fix: `Write a number from ${least} to ${grouped(most)}`,
});
const videoTitle: Field = {
  accepts: (text) => text !== '',
  fix: "Write the video's title",
  checkSchema(text, line, flag) {
    if ([...text].length <= MAX_VIDEO_TITLE) return;
    const fault = `The video title ${quote(text)} has over ${MAX_VIDEO_TITLE} characters`;
    flag('schema-only', line, fault, 'Google reads it; shorten it to pass a schema check');
  },
};
const required = (field: Field): Field => ({ ...field, required: true });

/** For each element, its known children in the schema's order. */
const FIELDS: Readonly<Record<string, Readonly<Record<string, Field>>>> = {
  image: { loc: required(url) },
  video: {
    thumbnail_loc: required(url),
    title: required(videoTitle),
    description: required(words(MAX_VIDEO_DESCRIPTION)),
    content_loc: url,
    player_loc: url,
    duration: number(/^\d+$/, 1, MAX_VIDEO_SECONDS),
    expiration_date: date,
    rating: number(/^[\d.]+$/, 0, 5),
    view_count: { accepts: (text) => /^\d+$/.test(text), fix: 'Write a whole number' },
    publication_date: date,
    family_friendly: yesOrNo,
    requires_subscription: yesOrNo,
    uploader: words(255),
    live: yesOrNo,
  },
  news: {
    publication: required({ accepts: () => true, fix: '' }),
    publication_date: required(date),
    title: required(words(2048)),
  },
  publication: {
    name: required(words(2048)),
    language: required({
      accepts: (text) => NEWS_LANGUAGE.test(text),
      fix: 'Write a two- or three-letter code in lower case, or zh-cn or zh-tw',
    }),
  },
};
const MOST_IN_ONE_URL: Readonly<Record<string, number>> = { image: MAX_IMAGES, news: 1 };
const GOOGLE_MOBILE = 'http://www.google.com/schemas/sitemap-mobile/1.0';

export function checkExtensions(elements: readonly XmlElement[], loc: string, flag: Flag): void {
  const counts: Record<string, number> = {};
  for (const element of elements) {
    const { name, local, uri, line, attributes } = element;
    const fail = (fault: string, fix: string): void => flag('extension-invalid', line, fault, fix);
    const prefix = Object.entries(NAMESPACES).find(([, known]) => known === uri)?.[0];
    const meant = Object.entries(NAMESPACES).find(([known]) => name.startsWith(`${known}:`));
    if (prefix === undefined) {
      // Other namespaces are someone's own extension, which engines pass over.
      if (meant && uri.includes('/') && uri !== GOOGLE_MOBILE)
        flag(
          'namespace',
          line,
          `<${name}> is in the namespace ${quote(uri)}`,
          `Declare xmlns:${meant[0]}="${meant[1]}"`,
        );
    } else if (local !== (prefix === 'xhtml' ? 'link' : prefix))
      fail(`<${name}> does not belong directly in <url>`, 'Move it into its own element, or remove it');
    else if (prefix === 'xhtml') checkLink(element, flag);
    else if (prefix === 'mobile') {
      const type = attributes.type?.value ?? 'mobile';
      if (!['mobile', 'pc,mobile', 'htmladapt'].includes(type))
        fail(`${quote(type)} is not a mobile type`, 'Write "mobile", "pc,mobile" or "htmladapt"');
    } else {
      checkFields(element, flag);
      counts[local] = (counts[local] ?? 0) + 1;
      const most = MOST_IN_ONE_URL[local];
      if (most !== undefined && counts[local] === most + 1)
        fail(`A URL has too many <${name}>`, `Keep at most ${grouped(most)}`);
      if (local === 'video') checkVideo(element, loc, fail);
    }
  }
}

function checkFields(element: XmlElement, flag: Flag): void {
  let lastLine = 0;
  let lastIndex = -1;
  for (const [local, { required, accepts, fix, checkSchema }] of Object.entries(FIELDS[element.local] ?? {})) {
    const index = element.children.findIndex((child) => child.local === local && child.uri === element.uri);
    const child = element.children[index];
    if (!child) {
      if (required)
        flag(
          'extension-invalid',
          element.line,
          `<${element.name}> has no <${local}>`,
          `Add <${local}>, or remove the item`,
        );
      continue;
    }
    if (element.children.findLast((other) => other.name === child.name) !== child)
      flag('extension-invalid', child.line, `<${child.name}> is repeated`, `Write one in each <${element.name}>`);
    if (!accepts(child.text.trim()))
      flag('extension-invalid', child.line, `<${child.name}> may not be ${quote(child.text.trim())}`, fix);
    else checkSchema?.(child.text.trim(), child.line, flag);
    if (index < lastIndex)
      flag(
        'element-order',
        lastLine,
        `The children of <${element.name}> are not in the schema's order`,
        'Google reads them anyway; sort them to pass a schema check',
      );
    [lastIndex, lastLine] = [index, child.line];
    if (local === 'publication') checkFields(child, flag);
  }
}

function checkVideo(video: XmlElement, loc: string, fail: (fault: string, fix: string) => void): void {
  const locs = [childText(video, 'content_loc'), childText(video, 'player_loc')];
  if (locs.every((text) => text === undefined))
    fail('A video has neither <content_loc> nor <player_loc>', 'Add the URL of its file or its player');
  if (locs.includes(loc)) fail("A video's URL is that of its page", 'Give the URL of the file or the player itself');
  if (video.children.filter(({ local }) => local === 'tag').length > 32)
    fail('A video has too many tags', 'Keep at most 32');
  const limits = video.children.filter(({ local }) => local === 'restriction' || local === 'platform');
  if (limits.some(({ attributes }) => !/^(?:allow|deny)$/.test(attributes.relationship?.value ?? ''))) {
    fail("A video's restriction or platform has no relationship", 'Add relationship="allow" or relationship="deny"');
  }
}

function checkLink({ attributes, line }: XmlElement, flag: Flag): void {
  const fail = (fault: string, fix: string): void => flag('extension-invalid', line, fault, fix);
  const { rel, hreflang, href, media } = attributes;
  if (!rel) fail('A link has no rel', 'Add rel="alternate"');
  if (rel?.value !== 'alternate') return;
  if (href && /^(?:android|ios)-app:\/\/./.test(href.value)) {
    const fix = "Engines accept it; remove it if the app's links are no longer indexed";
    flag('schema-only', line, `The alternate ${quote(href.value)} is an app's address, not a page's`, fix);
    return;
  }
  if (!url.accepts(href?.value ?? '')) fail(`An alternate's href may not be ${quote(href?.value ?? '')}`, url.fix);
  if (!(media && !hreflang) && !isHreflang(hreflang?.value ?? '')) {
    fail(
      `${quote(hreflang?.value ?? '')} is not an hreflang that Google reads`,
      'Write a language such as "en", "en-GB" or "zh-Hans", or "x-default"',
    );
  }
}
