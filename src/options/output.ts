// Options about the files that are written.

import { CHANGEFREQS, MOBILE_TYPES, type TransformEntry } from '../core/entry.ts';
import { type Destination, ENGINES } from '../core/model.ts';
import { quote } from '../core/text.ts';
import { readDate, typedDate } from '../sitemap/dates.ts';
import { readPriority } from '../sitemap/fields.ts';
import { DATE_FAULTS } from '../sitemap/message.ts';
import { MAX_BYTES, MAX_URLS } from '../sitemap/protocol.ts';
import { domain, folderUrl, outputPlace, sitemapUrl } from './addresses.ts';
import {
  BadValue,
  callback,
  choice,
  decimal,
  duration,
  expected,
  flag,
  integer,
  type Kind,
  list,
  text,
  textAs,
} from './kinds.ts';

const fileStem: Kind<string, string> = textAs('name', (typed) => {
  if (!/^[^\x00-\x1f/\\:*?"<>|.][^\x00-\x1f/\\:*?"<>|]{0,150}$/.test(typed))
    throw expected("a file's name, without a folder", typed);
  return typed.trim().replace(/\.(?:xml|txt)(?:\.gz)?$/i, '');
});

const priority: Kind<number, number> = {
  ...decimal(0, 1),
  parse(value) {
    const read = readPriority(String(value));
    if (read === undefined) throw expected('a number from 0 to 1', value);
    return read;
  },
};

const date: Kind<string | Date, string> = {
  ...text('date'),
  parse(value) {
    const typed = text('date').parse(value instanceof Date ? typedDate(value) : value);
    const read = readDate(typed);
    if (typeof read === 'string') throw new BadValue(`${quote(typed)} ${DATE_FAULTS[read]}`);
    return read.text;
  },
};

const destination: Kind<string | Destination, string | Destination> = {
  ...outputPlace,
  parse(value) {
    if (typeof value !== 'object') return outputPlace.parse(value);
    const isWhole =
      typeof value.name === 'string' &&
      [value.read, value.write, value.remove].every((method) => typeof method === 'function');
    if (!isWhole)
      throw new BadValue('must be a folder, or an object with a name and the functions read, write and remove');
    return value;
  },
};

export const LAYOUT = {
  name: { kind: fileStem, default: 'sitemap', help: "The start of each file's name" },
  baseUrl: { kind: folderUrl, help: "Where the parts will be served, if not at the site's root" },
  format: { kind: choice(['xml', 'txt']), default: 'xml', help: 'XML, or plain text with one URL a line' },
  split: {
    kind: choice(['size', 'section']),
    default: 'size',
    help: 'Fill each file in turn, or give each section of the site, such as /blog, files of its own',
  },
  addSitemap: { kind: list(sitemapUrl), default: [], help: "Name another program's sitemap in the index" },
  maxUrls: { kind: integer(1, MAX_URLS), default: MAX_URLS, help: 'The most URLs in one file' },
  maxBytes: { kind: integer(1, MAX_BYTES), default: MAX_BYTES, help: 'The most bytes in one file, uncompressed' },
  engine: { kind: choice(ENGINES), default: 'google', help: 'The search engine whose limits and directives apply' },
  stylesheet: {
    kind: text('url'),
    help: 'A CSS or XSL stylesheet, for people who open the files. Browsers are dropping XSL',
  },
  keepUnicode: { kind: flag, default: false, help: 'Write letters outside ASCII as they are, not percent-encoded' },
};

export const OUTPUT = {
  out: {
    kind: destination,
    help: 'The folder or s3://bucket/prefix to write to. Default: the current folder, or the build folder being crawled',
  },
  ...LAYOUT,
  gzip: { kind: flag, default: false, help: 'Compress each file and add .gz to its name' },
  changefreq: { kind: choice(CHANGEFREQS), help: 'A changefreq for every URL' },
  priority: { kind: priority, help: 'A priority for every URL, from 0 to 1' },
  mobile: {
    kind: choice([...MOBILE_TYPES, 'auto', 'none']),
    help: "Baidu's mobile tag. auto, the default of a Baidu crawl, reads each page",
  },
  transformEntry: {
    kind: callback<TransformEntry>(),
    help: 'Returns each entry as it should be written, or null to drop its URL',
  },
};

const AS_THE_SITE_DOES = "Default: if the site's own sitemap has them";

export const EXTENSIONS = {
  hreflang: { kind: flag, help: `Write the language versions that pages declare. ${AS_THE_SITE_DOES}` },
  images: { kind: flag, help: `Write each page's images. ${AS_THE_SITE_DOES}` },
  videos: { kind: flag, help: `Write each page's videos. ${AS_THE_SITE_DOES}` },
  news: { kind: flag, help: `Write the articles of the last two days to sitemap-news.xml. ${AS_THE_SITE_DOES}` },
};

export const GUARD = {
  maxDrop: { kind: decimal(0, 100), default: 20, help: 'Refuse to shrink the sitemap by more than this percentage' },
  force: {
    kind: flag,
    default: false,
    help: "Publish despite a drop, an outage, a mass change, a run that looks failed, or another site's sitemap in --out",
  },
  previous: { kind: text('file|url'), help: 'The sitemap to compare with, where there is no state' },
  fresh: { kind: flag, default: false, help: 'Start over instead of resuming, and read every URL anew, idle ones too' },
};

export const LIST = {
  lastmod: { kind: date, help: 'A lastmod for URLs that have none' },
  domain: { kind: domain, help: 'Admit URLs on this domain and its subdomains' },
  dateOrder: { kind: choice(['dmy', 'mdy']), help: 'How to read a date such as 01/02/2026' },
  encoding: {
    kind: text('label'),
    help: 'The encoding of the lists that you name, such as windows-1252 or gbk, if it is not UTF-8',
  },
  strict: { kind: flag, default: false, help: 'Exit with 3 if any line was skipped or any cell ignored' },
};

function fileEndingIn(...endings: string[]): Kind<string, string> {
  return textAs('file', (typed) => {
    if (!endings.some((ending) => typed.toLowerCase().endsWith(ending)))
      throw expected(`a file that ends in ${endings.join(', ')}`, typed);
    return typed;
  });
}

export const REPORTS = {
  pages: {
    kind: fileEndingIn('.jsonl', '.csv'),
    help: 'Write every URL met, with its verdict, to a .jsonl or .csv file',
  },
  report: {
    kind: list(fileEndingIn('.html', '.json', '.csv', '.md', '.xml')),
    default: [],
    help: 'Write the findings as .html, .json, .csv, .md or JUnit .xml, or the changes of diff as .html or .csv',
  },
};

/** Gives a time in milliseconds. A duration counts back from now. */
const pastTime: Kind<string | Date, number> = {
  ...text('date|duration'),
  parse(value) {
    if (value instanceof Date && !Number.isNaN(value.getTime())) return value.getTime();
    const [, amount, unit] = /^([\d.]+) ?([a-z]*)$/i.exec(String(value).trim()) ?? [];
    if (amount === undefined || /^\d{8}$/.test(String(value))) return Date.parse(date.parse(value));
    if (unit?.toLowerCase() === 'm')
      throw new BadValue(
        'cannot take the unit m, which could be minutes or months. Write 30d for a month, or 60s for a minute',
      );
    if (!['ms', 's', 'h', 'd'].includes(unit ?? ''))
      throw new BadValue('must be a date, or a duration such as 30d or 12h');
    return Date.now() - duration(36_500).parse(String(value));
  },
};

export const HISTORY = {
  since: { kind: pastTime, help: 'Show the changes since this date, or in this long a time, such as 30d' },
  report: {
    kind: list(fileEndingIn('.html', '.csv')),
    default: [],
    isOnlyFlag: true,
    help: 'Write the changes as an .html page for a client, or the events as .csv',
  },
};
