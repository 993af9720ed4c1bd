// Deals URLs into the sections of a site.
import { readable } from '../shared/matching.ts';

export const TOP_LEVEL = 'Top-level pages';
const OTHERS = 'Other sections';
/** A longer menu is slow to open and of no use. A search still finds the smaller sections. */
const MOST_SECTIONS = 200;

/**
 * The section of each URL: its first folder inside `mainFolder`, such as "/en/blog/", or the folder in which it parts from that. A
 * page with nothing below it is not a section of its own, or a site without folders would have as many sections as pages.
 */
export function sectionsOf(urls: readonly string[], mainFolder: string): string[] {
  const places = urls.map((url) => {
    const path = pathIn(url);
    const parent = commonFolder(path, mainFolder);
    const folder = `${parent}${path.slice(parent.length).split('/', 1)[0]}/`;
    return { parent, folder, isBelow: path.length > folder.length };
  });
  const folders = new Set(places.flatMap(({ folder, isBelow }) => (isBelow ? folder : [])));
  const sections = places.map(({ parent, folder }) =>
    folders.has(folder) ? readable(folder) : parent === '/' ? TOP_LEVEL : readable(parent),
  );
  const largest = new Set(
    tally(sections)
      .slice(0, MOST_SECTIONS)
      .map(([name]) => name),
  );
  return sections.map((name) => (largest.has(name) ? name : OTHERS));
}

/** The section that has most of the URLs, narrowed to the deepest folder that holds all of those, and how many they are. */
export function largestSection(
  urls: readonly string[],
  mainFolder: string,
): { name: string; size: number } | undefined {
  const sections = sectionsOf(urls, mainFolder);
  const [largest] = tally(sections);
  if (!largest) return undefined;
  const [name, size] = largest;
  const paths = urls.filter((_, i) => sections[i] === name).map(pathIn);
  const folder = readable(paths.reduce(commonFolder));
  return { name: size > 1 && folder.startsWith(name) && folder.endsWith('/') ? folder : name, size };
}

function pathIn(url: string): string {
  return url.replace(/^[^/]*\/\/[^/]*|\?.*/g, '');
}

function commonFolder(path: string, other: string): string {
  let same = 0;
  while (same < path.length && path[same] === other[same]) same++;
  return path.slice(0, path.slice(0, same).lastIndexOf('/') + 1) || '/';
}

/** How often each name occurs, the commonest first. */
export function tally(names: readonly string[]): [name: string, times: number][] {
  const times = new Map<string, number>();
  for (const name of names) times.set(name, (times.get(name) ?? 0) + 1);
  return [...times].sort((a, b) => b[1] - a[1]);
}
