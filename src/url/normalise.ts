import { tidyEscapes } from './escapes.ts';
import { SECRET_STAND_IN } from './secrets.ts';

/** The protocol wants fewer than 2,048 characters. */
export const MAX_URL_LENGTH = 2047;

const NOISE = [
  ...[
    'utm_*',
    'gclid',
    'gclsrc',
    'gad_source',
    'dclid',
    'gbraid',
    'wbraid',
    'srsltid',
    '_ga',
    '_gl',
    'fbclid',
    'igshid',
  ],
  ...['msclkid', 'yclid', 'ttclid', 'twclid', 'li_fat_id', 'mc_cid', 'mc_eid', '_hsenc', '_hsmi', 'mkt_tok', 'bd_vid'],
  ...['phpsessid', 'jsessionid', 'aspsessionid*', 'cfid', 'cftoken', 'oscsid', 'zenid', 'aspxautodetectcookiesupport'],
];

/** These names also stand for stories and conference sessions, so only a long token counts. */
const SESSION_TOKEN = '^(?:sid|sess(?:ion)?_?id)=[\\da-f]{32}$';

/** Java's `;jsessionid=…`, and ASP.NET's segment such as `/(S(…))` or `/(X(1)S(…))`. */
const SESSION_IN_PATH = /;jsessionid=[^/;]*|\/\((?:[ASFX]\([\w-]+\))+\)(?=\/|$)/gi;

/** Matches a `name=value` pair that tracks a visitor or names a session. `*` in a name stands for any run. */
export function noisePattern(moreNames: readonly string[] = []): RegExp {
  const names = [...NOISE, ...moreNames].map((name) =>
    tidyEscapes(name)
      .replace(/[.+?$()]/g, '\\$&')
      .replace(/\*+/g, '[^=]*'),
  );
  return new RegExp(`^(?:${names.join('|')})(?:=|$)|${SESSION_TOKEN}|=${SECRET_STAND_IN}\\d+$`, 'i');
}

const DEFAULT_NOISE = noisePattern();

/** An http or https URL, or nothing. */
export function parseHttpUrl(text: string, base?: string): URL | undefined {
  const url = URL.parse(text, base);
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

/** The one spelling of a URL. Credentials and the fragment go; the order of the query and the case of the path stay. */
export function normalise(url: URL, noise: RegExp = DEFAULT_NOISE): string {
  let path = tidyEscapes(url.pathname);
  // Taking a session out of `/..;jsessionid=1` leaves a dot segment, so the path is parsed once more.
  if (path.search(SESSION_IN_PATH) >= 0) path = new URL(url.origin + path.replace(SESSION_IN_PATH, '')).pathname;
  if (url.search === '') return url.origin + path;
  const pairs = tidyEscapes(url.search.slice(1)).split('&');
  const query = pairs.filter((pair) => !noise.test(pair)).join('&');
  return url.origin + path + (query && `?${query}`);
}

/** The origin of a URL in normal form. */
export function originOf(url: string): string {
  return url.slice(0, url.indexOf('/', 8));
}

/** The path and query of a URL in normal form. */
export function pathOf(url: string): string {
  return url.slice(url.indexOf('/', 8));
}

/** A URL in normal form, up to the last slash of its path. */
export function folderOf(url: string): string {
  const query = url.indexOf('?');
  return url.slice(0, url.lastIndexOf('/', query < 0 ? url.length : query) + 1);
}

/** The address of a folder that a user named with or without its final slash. */
export function asFolder(url: URL): string {
  return url.origin + tidyEscapes(url.pathname).replace(/\/?$/, '/');
}

/** The origin that most of these URLs in normal form have. */
export function commonestOrigin(urls: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const url of urls) {
    const origin = originOf(url);
    counts.set(origin, (counts.get(origin) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
