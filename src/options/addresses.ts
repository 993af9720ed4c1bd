// Kinds of option that name a place.
import { tidyEscapes } from '../url/escapes.ts';
import { asFolder, parseHttpUrl } from '../url/normalise.ts';
import { BadValue, expected, type Kind, textAs } from './kinds.ts';

function urlOf(typed: string): URL {
  const url = parseHttpUrl(typed.trim());
  if (!url || !/^\s*https?:\/\//i.test(typed)) throw expected('a URL that starts with http:// or https://', typed);
  return url;
}

/** As typed. */
export const httpUrl: Kind<string, string> = textAs('url', (typed) => urlOf(typed) && typed.trim());

/** With a final slash. */
export const folderUrl: Kind<string, string> = textAs('url', (typed) => {
  const url = urlOf(typed);
  if (url.search) throw expected('a URL without a query', typed);
  return asFolder(url);
});

export const endpointUrl: Kind<string, string> = textAs('url', (typed) => {
  const url = urlOf(typed);
  if (url.search) throw new BadValue('must be a URL without a query');
  return url.origin + url.pathname;
});

/** As an index may name it. */
export const sitemapUrl: Kind<string, string> = textAs('url', (typed) => {
  const url = urlOf(typed);
  if (url.username || url.password) throw new BadValue('must be a URL without a password, since it is published');
  const loc = url.origin + tidyEscapes(url.pathname + url.search);
  if (loc.length >= 2048) throw expected('a URL of under 2,048 characters', typed);
  return loc;
});

/** Takes a value of `outputPlace`. */
export function isBucketUrl(out: string): boolean {
  return /^[a-z][\w+.-]+:\/\//.test(out);
}

/**
 * A folder as typed, or `scheme://bucket/prefix` without a final slash. Anything else that looks like a remote place is refused,
 * since it would become a local folder. Which schemes exist is for the destinations to say.
 */
export const outputPlace: Kind<string, string> = textAs('dir|url', (typed) => {
  if (!/^\s*(?:s3:|[a-z][\w+.-]+:\/|[\w.-]+@[\w.-]+:)/i.test(typed)) return typed;
  const [, scheme, bucket, prefix = ''] = /^([a-z][\w+.-]+):\/\/(\w[\w.-]*)(\/.*)?$/i.exec(typed.trim()) ?? [];
  const folders = prefix.split('/').filter(Boolean);
  if (scheme && !folders.some((name) => /^\.\.?$/.test(name)))
    return [`${scheme.toLowerCase()}://${bucket}`, ...folders].join('/');
  throw new BadValue(
    'must be a folder, or a bucket written like s3://bucket/prefix with its keys in variables. For any other place, write to a folder and upload it with --exec, an option of schedule',
  );
});

export function isFolderPath(site: string): boolean {
  return /^(?:[./\\]|[a-z]:[\\/])/i.test(site);
}

/** A folder as typed, or else a whole URL. */
export const site: Kind<string, string> = textAs('site', (typed) => {
  if (isFolderPath(typed)) return typed;
  const text = typed.trim();
  const url = parseHttpUrl(/^[a-z][\w+.-]*:\/\/|^https?:/i.test(text) ? text : `https://${text}`);
  if (!url) throw expected('an http or https URL, a host name, or a folder that starts with . or /', typed);
  return url.href;
});

/** In the syntax of robots.txt. */
export const pathPattern: Kind<string, string> = textAs('pattern', (typed) => {
  if (!/^[/*]/.test(typed)) throw expected('a path pattern that starts with / or *, such as /admin or /*?sort=', typed);
  return typed;
});

export const sitePath: Kind<string, string> = textAs('path', (typed) => {
  if (!/^\/(?!\/)[^?#]*$/.test(typed)) throw expected('a path that starts with /', typed);
  return typed;
});

export const domain: Kind<string, string> = textAs('host', (typed) => {
  const url = /^[^/:\s]+$/.test(typed) ? parseHttpUrl(`http://${typed.replace(/^\*?\./, '')}`) : undefined;
  if (!url) throw expected('a host name such as example.com', typed);
  return url.hostname;
});
