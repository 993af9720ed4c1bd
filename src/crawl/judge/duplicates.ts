import { markDuplicates } from '../../store/duplicates.ts';
import { pathOf } from '../../url/normalise.ts';
import type { CrawlContext } from '../context.ts';

/** A site that has no translation of a page serves the original under every language's path. */
function namesLanguage(url: string, language: string): boolean {
  const words = pathOf(url)
    .toLowerCase()
    .replaceAll('_', '-')
    .split(/[/.?&=]/);
  const primary = (tag: string): string | undefined => /^([a-z]{2,3})(?:-[a-z]{2,4})?$/.exec(tag)?.[1];
  return words.some((word) => word === language || (primary(word) ?? '') === primary(language.replace('_', '-')));
}

/** Of pages that are the same, the home page stays, or else the one whose path names its own language. */
export function dropDuplicates({ pages, root }: Pick<CrawlContext, 'pages' | 'root'>): void {
  markDuplicates(pages, (url, language) => (url === root ? 0 : language && namesLanguage(url, language) ? 1 : 2));
}
