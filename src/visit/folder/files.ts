// The files of a build folder, and nothing outside it.

import { closeSync, fstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { showUnicode, tidyEscapes } from '../../url/escapes.ts';

const CHUNK_BYTES = 1 << 20;
/** Any other ending is plain data, and a file without one is told by its first bytes. */
const TYPES: Record<string, string | undefined> = {
  '': undefined,
  '.html': 'text/html',
  '.htm': 'text/html',
  '.xhtml': 'application/xhtml+xml',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};

export function contentTypeOf(name: string): string | undefined {
  const ending = extname(name).toLowerCase();
  return ending in TYPES ? TYPES[ending] : 'application/octet-stream';
}

/** A local file comes sooner than a stream is set up, so it is read directly, in pieces that bound the memory. */
export async function* chunksOf(file: string | undefined): AsyncGenerator<Uint8Array> {
  if (file === undefined) return;
  const descriptor = openSync(file, 'r');
  try {
    for (let left = fstatSync(descriptor).size; left > 0; ) {
      const chunk = Buffer.allocUnsafe(Math.min(left, CHUNK_BYTES));
      const size = readSync(descriptor, chunk);
      if (size === 0) return;
      left -= size;
      yield chunk.subarray(0, size);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** `path` is as in a URL, from the folder's top. The real path is checked, so that a symbolic link cannot lead out. */
export function fileAt(top: string, path: string): string | undefined {
  try {
    if (/%2f|%5c|%00|\/$/i.test(path)) return undefined;
    const name = join(top, decodeURIComponent(path));
    if (!statSync(name, { throwIfNoEntry: false })?.isFile()) return undefined;
    const real = realpathSync.native(name);
    return real.startsWith(top.endsWith(sep) ? top : top + sep) ? real : undefined;
  } catch {
    return undefined;
  }
}

/** A file's name as in a URL. */
const segmentOf = (name: string): string => tidyEscapes(name.replace(/[%?]/g, encodeURIComponent));

/** The hex digits of escapes stay capitals, as in every URL in normal form. */
export const inLowerCase = (path: string): string => tidyEscapes(showUnicode(path).toLowerCase());

/** Gives the path of the file that answers to a path, if there is one. */
export type FindFile = (path: string) => string | undefined;

/** A folder is listed only once, and only when a path in it is not there as it is spelt. */
export function anyCaseFinder(top: string): FindFile {
  const listings = new Map<string, Map<string, string>>();
  function namesIn(folder: string): Map<string, string> {
    let names = listings.get(folder);
    if (names) return names;
    try {
      const segments = readdirSync(join(top, decodeURIComponent(folder))).map(segmentOf);
      names = new Map(segments.map((segment) => [inLowerCase(segment), segment]));
    } catch {
      names = new Map();
    }
    listings.set(folder, names);
    return names;
  }
  return (path) => {
    if (fileAt(top, path)) return path;
    let found = '';
    for (const segment of inLowerCase(path).split('/').slice(1)) {
      const name = namesIn(found).get(segment);
      if (name === undefined) return undefined;
      found += `/${name}`;
    }
    return fileAt(top, found) && found;
  };
}

/** The path of each HTML file, as in a URL. Hidden folders are passed over. */
export function* htmlPathsIn(folder: string, above = '/'): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const path = above + segmentOf(entry.name);
    if (entry.isDirectory()) yield* htmlPathsIn(join(folder, entry.name), `${path}/`);
    else if (/\.(?:html?|xhtml)$/i.test(entry.name)) yield path;
  }
}
