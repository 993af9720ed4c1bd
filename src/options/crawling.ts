// Options about what is requested, and how.

import { type AppFetch, ENGINES, HOSTINGS } from '../core/model.ts';
import { folderUrl, pathPattern, site, sitePath } from './addresses.ts';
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

// The next four may hold a secret, so their errors never repeat the value.
const credentials: Kind<string, string> = textAs('user:password', (typed) => {
  if (!typed.includes(':')) throw new BadValue('must be written user:password');
  return typed;
});

const header: Kind<string, readonly [name: string, value: string]> = textAs("'Name: value'", (typed) => {
  const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:([\t\x20-\x7e\x80-\xff]*)$/.exec(typed) ?? [];
  if (name === undefined || value === undefined)
    throw new BadValue("must be written 'Name: value', on one line and in Latin-1");
  if (/^(?:connection|content-length|transfer-encoding|keep-alive|upgrade|expect)$/i.test(name))
    throw new BadValue(`cannot set ${name}`);
  return [name.toLowerCase(), value.trim()] as const;
});

type HeaderInput = string | readonly string[] | Readonly<Record<string, string>> | Headers;

const headers: Kind<HeaderInput, readonly (readonly [name: string, value: string])[]> = {
  ...list(header),
  schema: { anyOf: [list(header).schema, { type: 'object', additionalProperties: { type: 'string' } }] },
  parse(value) {
    if (typeof value !== 'object' || Array.isArray(value)) return list(header).parse(value);
    const pairs = value instanceof Headers ? [...value] : Object.entries(value);
    return pairs.filter(([, text]) => text !== undefined).map(([name, text]) => header.parse(`${name}: ${text}`));
  },
};

const proxy: Kind<string, string> = textAs('url', (typed) => {
  const url = URL.parse(typed.includes('://') ? typed : `http://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new BadValue('must be the URL of an HTTP proxy, such as http://proxy:3128');
  return url.href;
});

export const redisUrl: Kind<string, string> = textAs('url', (typed) => {
  if (!/^rediss?:$/.test(URL.parse(typed)?.protocol ?? ''))
    throw new BadValue('must be a URL such as redis://host:6379');
  return typed;
});

const hostAndAddress: Kind<string, readonly [host: string, address: string]> = textAs('host:address', (typed) => {
  const [, host, v4, v6] =
    /^([^\s:]+):(?:(\d{1,3}(?:\.\d{1,3}){3})|\[?([\da-f]*:[\da-f]*:[\da-f:]*)\]?)$/i.exec(typed.trim()) ?? [];
  const address = v4 ?? v6;
  const name = URL.parse(`http://${host}`)?.hostname;
  if (!name || !address || !URL.canParse(`http://${v4 ?? `[${v6}]`}`))
    throw expected('a host and an IP address, such as example.com:127.0.0.1', typed);
  return [name, address] as const;
});

const userAgent: Kind<string, string> = textAs('text', (typed) => {
  if (/[^\x20-\x7e]/.test(typed)) throw expected('plain ASCII', typed);
  return typed;
});

export const SITE = {
  site: { kind: site, help: 'A URL, a host name, or a build folder that starts with . or /' },
  publicUrl: { kind: folderUrl, help: 'The address to write, when a staging host or build folder is crawled' },
  state: {
    kind: text('file'),
    help: "The job's state. Default: a file under .sitemapsmith/, or in the user's own state folder",
  },
};

export const SCOPE = {
  scope: { kind: sitePath, help: "The site's root. Default: the start URL up to its last slash" },
  seeds: { kind: list(text('file|url')), default: [], help: 'A list or sitemap of more starting points' },
  siteSitemap: {
    kind: flag,
    default: true,
    help: "Take pages, dates and extensions from the site's own sitemap. --no-site-sitemap leaves it unread, and forgets what was taken from it",
  },
  allFiles: { kind: flag, default: false, help: 'Start from every HTML file of a build folder' },
  hosting: {
    kind: choice(HOSTINGS),
    help: "Serve a build folder as this host does. Default: the one that the project's files name",
  },
  include: { kind: list(pathPattern), default: [], help: 'List only URLs that match, in robots.txt syntax' },
  exclude: { kind: list(pathPattern), default: [], help: 'Never request URLs that match, in robots.txt syntax' },
  stripParam: { kind: list(text('name')), default: [], help: 'Drop this query parameter, as utm_* is dropped' },
  maxDepth: { kind: integer(0), help: 'Go at most this many links from the start' },
  maxPages: { kind: integer(1), help: 'Request at most this many URLs, not counting redirects' },
  minPages: { kind: integer(0), help: 'Fail if fewer URLs than this are listed' },
  documents: { kind: flag, help: "List PDF and office files too. Default: those in the site's own sitemap" },
  keepDuplicates: { kind: flag, default: false, help: 'List pages that are the same as another' },
  lean: {
    kind: flag,
    default: true,
    help: 'Leave out later pages and other orders of a listing, twins, and search, attachment and sign-in pages. --no-lean lists them',
  },
  keepUnlinked: { kind: flag, default: false, help: 'Keep listing a page that lost its links and still answers' },
  followNofollow: { kind: flag, default: false, help: 'Follow nofollow links' },
  followActions: { kind: flag, default: false, help: 'Follow links that add to a cart, log out or delete' },
  followTraps: { kind: flag, default: false, help: 'Do not cut off URL spaces that look endless' },
  robotsFile: { kind: text('file'), help: "Obey this file instead of the site's robots.txt" },
  ignoreRobots: { kind: flag, default: false, help: 'Do not read robots.txt' },
  ignoreNoindex: {
    kind: choice(['header', 'meta', 'all']),
    help: "Set aside a staging host's blanket noindex and nofollow",
  },
  engine: { kind: choice(ENGINES), default: 'google', help: 'The search engine whose limits and directives apply' },
  contentSelector: { kind: text('css'), help: 'The main content, whose words decide whether a page has changed' },
};

export const RERUN = {
  dates: { kind: text('file'), help: "Keep each URL's date in this file, to commit where the state is not kept" },
  revisit: { kind: decimal(1, 100), help: 'Ask for only this percentage of the known URLs, and carry the others over' },
};

export const ALERTING = {
  alertOn: {
    kind: choice(['error', 'warning', 'none']),
    default: 'none',
    help: 'The lowest severity of an alert that exits with 3 and pings /fail. The sitemap is still published. For schedule it is error unless given',
  },
};

export const TIMEOUT = { kind: duration(1), default: '30s', help: 'The time that one whole request may take' };

export const PACE = {
  concurrency: { kind: integer(1, 1000), default: 8, help: 'The most requests in flight' },
  rate: { kind: decimal(0.001, 100_000), help: 'The most requests a second' },
  timeout: TIMEOUT,
  retries: { kind: integer(0, 20), default: 2, help: 'How often to try again after a network error, 408, 429 or 5xx' },
  maxPageBytes: {
    kind: integer(1, 256 << 20),
    default: 32 << 20,
    help: 'The largest page to read, after decompression',
  },
};

export const NETWORK = {
  ca: { kind: text('file'), help: 'Also trust the certificates in this PEM file' },
  insecure: { kind: flag, default: false, help: 'Do not check certificates' },
  proxy: { kind: proxy, help: 'An HTTP proxy. Default: http_proxy, https_proxy and no_proxy' },
  resolve: { kind: list(hostAndAddress), default: [], help: 'Connect to this address for this host' },
  userAgent: { kind: userAgent, help: 'The User-Agent to send. robots.txt is still read for "sitemapsmith"' },
};

export const ACCESS = {
  auth: { kind: credentials, help: 'Basic authentication, for the crawled site alone' },
  header: { kind: headers, default: [], help: 'A request header, for the crawled site alone' },
  cookies: { kind: flag, default: false, help: 'Send back every cookie that the site sets' },
  ...NETWORK,
};

export const APP = {
  fetch: { kind: callback<AppFetch>(), help: "Answers the site's requests in this process, so that it needs no port" },
};

export const RENDER = {
  render: {
    kind: choice(['never', 'auto', 'always']),
    help: "Read pages in Chromium. auto renders the kinds that need it. Default: always if the start page is an app's shell",
  },
  waitFor: { kind: text('css'), help: 'Read a rendered page once this element is there' },
  browser: { kind: text('file'), help: 'The Chromium or Chrome to run. Default: the first one found' },
  redis: { kind: redisUrl, help: 'Leave the visits to the workers on this Redis' },
};
