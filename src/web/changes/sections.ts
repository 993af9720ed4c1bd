// Deals URLs into the sections of a site.
import { readable } from '../shared/matching.ts';

const TOP_LEVEL = 'Top-level pages';
const OTHERS = 'Other sections';
/** A longer menu is slow to open and of no use. A search still finds the smaller sections. */
const MOST_SECTIONS = 200;

/**
 * The section of each URL: its first path segment under the site's root, such as "/blog/". A page with nothing below it is
 * not a section of its own, or a site without folders would have as many sections as pages.
 */
export function sectionsOf(urls: readonly string[], site: string): string[] {
  const root = site.replace(/\/?$/, '/');
  const paths = urls.map((url) => (url.startsWith(root) ? url.slice(root.length).replace(/\?.*/, '') : ''));
  const firstSegment = (path: string): string => path.split('/', 1)[0] ?? '';
  const folders = new Set(paths.filter((path) => /^[^/]+\/./.test(path)).map(firstSegment));
  const sections = paths.map(firstSegment).map((name) => (folders.has(name) ? `/${readable(name)}/` : TOP_LEVEL));
  const largest = new Set(
    tally(sections)
      .slice(0, MOST_SECTIONS)
      .map(([name]) => name),
  );
  return sections.map((name) => (largest.has(name) ? name : OTHERS));
}

/** How often each name occurs, the commonest first. */
export function tally(names: readonly string[]): [name: string, times: number][] {
  const times = new Map<string, number>();
  for (const name of names) times.set(name, (times.get(name) ?? 0) + 1);
  return [...times].sort((a, b) => b[1] - a[1]);
}
