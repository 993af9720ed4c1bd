import { statSync } from 'node:fs';
import { usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { splitCredentials } from '../http/credentials.ts';
import type { UrlSecrets } from '../http/url-secrets.ts';
import { isFolderPath } from '../options/addresses.ts';
import { asFolder, folderOf, noisePattern, normalise, originOf, pathOf } from '../url/normalise.ts';
import { splitSecrets } from '../url/secrets.ts';
import { Site } from '../url/site.ts';

export interface TargetSettings {
  readonly site: string | undefined;
  readonly publicUrl: string | undefined;
  readonly scope?: string | undefined;
  readonly stripParam?: readonly string[];
  readonly auth?: string | undefined;
}

/** What the user asked to crawl. */
export interface Target {
  /** The folder as typed, or the start URL in normal form. */
  readonly name: string;
  readonly folder: string | undefined;
  /** The URL to request first. */
  readonly start: string;
  readonly auth: string | undefined;
  /** The secret query parameters of the start URL. They are sent with requests, but never written anywhere. */
  readonly secrets?: UrlSecrets | undefined;
}

export function targetOf({ site, publicUrl, auth, stripParam }: TargetSettings): Target {
  if (site === undefined)
    throw usageError('Name the site, as in "sitemapsmith https://www.example.com", or set "site" in the config file.');
  if (!isFolderPath(site)) {
    const typed = splitCredentials(site);
    const { url, secrets: pairs } = splitSecrets(typed.url);
    const start = normalise(new URL(url), noisePattern(stripParam));
    const secrets = pairs.length > 0 ? { startPath: pathOf(start), pairs } : undefined;
    return { name: start, folder: undefined, start, auth: auth ?? typed.auth, secrets };
  }
  if (!statSync(site, { throwIfNoEntry: false })?.isDirectory())
    throw usageError(`There is no folder ${quote(site)}. Build the site first, or name a URL.`);
  if (publicUrl === undefined)
    throw usageError('A build folder needs --public-url, the address that it will be served at.');
  return { name: site, folder: site, start: publicUrl, auth: undefined };
}

/**
 * Returns the site and the root of its scope, given the `origin` that the crawl ended up on. Without `--scope`, the
 * root comes from the path that the user typed, even if that URL redirects to another path.
 */
export function resolveSite(
  target: Target,
  origin: string,
  { publicUrl, scope, stripParam = [] }: TargetSettings,
): { site: Site; root: string } {
  // A start URL of /docs with a public URL that ends in /docs/ means the folder /docs/, and not a page in /.
  const isPublicPath = publicUrl !== undefined && `${pathOf(target.start)}/` === pathOf(publicUrl);
  const typedFolder = origin + pathOf(isPublicPath ? publicUrl : folderOf(target.start));
  const hasPath = publicUrl !== undefined && pathOf(publicUrl) !== '/';
  const site = new Site({
    crawled: hasPath ? typedFolder : `${origin}/`,
    public: publicUrl ?? `${origin}/`,
    stripParams: stripParam,
  });
  if (scope !== undefined) return { site, root: asFolder(new URL(scope, site.origin)) };
  return { site, root: hasPath ? publicUrl : originOf(site.address.public) + pathOf(typedFolder) };
}
