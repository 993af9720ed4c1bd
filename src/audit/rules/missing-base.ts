import { realpathSync } from 'node:fs';
import { pathOf } from '../../url/normalise.ts';
import { fileAt } from '../../visit/folder/files.ts';
import type { Audited } from '../audited.ts';
import type { Fault, Rule } from '../rule.ts';

/** The page that an address outside the root would lead to if it had the root's path before it. */
function pageUnderRoot(url: string, { root, pages, redirects }: Audited): string | undefined {
  const whole = root + pathOf(url).slice(1);
  const bare = whole.replace(/\?.*/, '');
  return [whole, bare, bare.endsWith('/') ? bare.slice(0, -1) : `${bare}/`]
    .map((spelling) => redirects.routeFrom(spelling).urls.at(-1) as string)
    .find((end) => {
      const page = pages.byUrl(end);
      return page?.status === 200 && page.reason !== 'soft-404' && page.reason !== 'redirect';
    });
}

/** In a build folder, a file counts although the crawl did not meet it, as when every link to it lacks the base. */
function fileUnderRoot(url: string, { root, site, target: { folder } }: Audited): string | undefined {
  if (folder === undefined || root !== site.address.public) return undefined;
  const top = realpathSync.native(folder);
  const path = pathOf(url).replace(/\?.*/, '');
  const isThere = ['', '.html', '/index.html'].some((ending) => fileAt(top, path.replace(/\/$/, '') + ending));
  return isThere ? root + path.slice(1) : undefined;
}

export const missingBase: Rule = {
  name: 'missing-base',
  title: "Links that lack the site's base path",
  severity: 'warning',
  means:
    "A link leaves the site's root, and the crawl or the build folder has the same path under it. A link to the host's home page counts only beside others.",
  matters: 'The link was probably written without the base path, and leads to a missing page or to another site.',
  fix: "Put the base path before the link, or make the link with the framework's own helper.",
  fixedOn: 'foundOn',
  *find(audited): Generator<Fault> {
    const { root, site, pages, linksTo } = audited;
    const faults: Fault[] = [];
    for (const page of pages.each({ reason: 'out-of-scope' })) {
      const { url } = page;
      const meant = site.has(url) ? (pageUnderRoot(url, audited) ?? fileUnderRoot(url, audited)) : undefined;
      // A page that links to its own path outside the root offers another language or version of itself.
      const foundOn = meant === undefined ? [] : linksTo(page).filter((source) => source !== meant);
      if (foundOn.length > 0) faults.push({ url, message: `It is outside ${root}, which has ${meant}`, foundOn });
    }
    // A section of a site often links to the host's home page on purpose.
    if (faults.some(({ url }) => !/^\/(?:\?|$)/.test(pathOf(url)))) yield* faults;
  },
};
