import type { Destination } from '../model.ts';
import type { FileNaming } from '../sources/sitemap-in-out.ts';
import { replacedRows } from '../sources/sitemap-in-out.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { isSameSite } from '../url/site.ts';
import type { Warn } from '../warnings.ts';

/** Two jobs that share an output by mistake would take turns to replace each other's sitemap. `url` is one of the new sitemap. */
export async function warnOfOtherSite(
  destination: Destination,
  naming: FileNaming,
  url: string,
  warn: Warn,
): Promise<void> {
  for await (const rows of replacedRows(destination, naming)) {
    const old = rows.flatMap(({ loc }) => parseHttpUrl(loc) ?? []);
    if (!old[0]) continue;
    if (!old.some(({ href }) => isSameSite(href, url) || isSameSite(url, href)))
      warn(
        'other-site',
        `The sitemap that was in ${destination.name} is that of ${old[0].origin}. If both are wanted, give each its own --out or --name.`,
      );
    return;
  }
}
