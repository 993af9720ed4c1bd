// Faults in how a page spells its URLs. Resolving hides them, so they are read from the attributes.
import type { Element } from 'domhandler';
import { shorten } from '../text.ts';
import type { Site } from '../url/site.ts';
import type { Metadata } from './metadata.ts';
import { hasWord, select } from './query.ts';

/** The first absolute URL that names the crawled origin, where that is not the public one. */
export function findLeak(page: Metadata, roots: readonly Element[], site: Site): string | undefined {
  if (site.origin === site.crawledOrigin) return undefined;
  const host = new URL(site.crawledOrigin).host.replace(/[.[\]]/g, '\\$&');
  const naming = new RegExp(`(?:https?:|^|[\\s,=])//${host}(?![\\w.:-])[^\\s"]*`, 'i');
  const attributes = roots.flatMap((root) => select(root, '*')).flatMap(({ attribs }) => Object.values(attribs));
  const described = page.jsonLd.flatMap(({ fields }) => Object.values(fields).flat());
  const found = [...attributes, ...described].find(
    (value): value is string => typeof value === 'string' && naming.test(value),
  );
  return found && shorten(naming.exec(found)?.[0].replace(/^[\s,=]/, '') as string, 200);
}

/** The first thing that an https page loads over http. */
export function findInsecure(page: Metadata, resources: Element, site: Site): string | undefined {
  if (!site.origin.startsWith('https:')) return undefined;
  const embedded = select(resources, '*').flatMap(({ attribs }) => [attribs.src, attribs.poster, attribs.srcset]);
  const sheets = page.links.filter(({ rel }) => hasWord(rel, 'stylesheet')).map(({ href }) => href);
  // A URL on a plain-http staging host is a leak, and is reported as one.
  const found = [...embedded, ...sheets].find(
    (url) => url && /^\s*http:\/\//i.test(url) && !url.includes(`${site.crawledOrigin}/`),
  );
  return found && shorten(found.trim(), 200);
}
