import { SitemapsmithError } from '../core/errors.ts';
import { replacedRows, type SitemapPlace } from '../sources/sitemap-in-out.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { areOneSite } from '../url/site.ts';

/**
 * Refuses to replace another site's sitemap, as a crawl of a development server would replace production's. `url` is one of the
 * new sitemap, and `domain` admits its subdomains.
 */
export async function refuseOtherSite(
  { destination, naming }: SitemapPlace,
  url: string,
  domain?: string,
): Promise<void> {
  let other: URL | undefined;
  for await (const rows of replacedRows(destination, naming))
    for (const old of rows.flatMap(({ loc }) => parseHttpUrl(loc) ?? [])) {
      if (areOneSite(old.href, url)) return;
      if (domain && `.${old.hostname}`.endsWith(`.${domain}`)) return;
      other ??= old;
    }
  if (other)
    throw new SitemapsmithError(
      'other-site',
      `The sitemap in ${destination.name} is that of ${other.origin}, so it was left as it was. Pass --public-url if this is a copy of that site, another --out or --name if both are wanted, or --force to replace it.`,
    );
}
