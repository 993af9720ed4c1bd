// Serves a build folder as a static host would, and nothing outside it.

import { closeSync, fstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import type { Fetch, Reply } from '../http/fetch.ts';
import { tidyEscapes } from '../url/escapes.ts';
import type { Site } from '../url/site.ts';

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

/** `root` is the URL that the folder's top stands for. Requests to other origins go to `elsewhere`. */
export function folderFetch(folder: string, root: string, elsewhere: Fetch): Fetch {
  const top = realpathSync.native(folder);
  const { origin, pathname: rootPath } = new URL(root);
  return async (url, request) => {
    const { origin: wanted, pathname, search } = new URL(url);
    if (wanted !== origin) return elsewhere(url, request);
    if (`${pathname}/` === rootPath) return answer(301, { location: rootPath + search });
    const relative = pathname.startsWith(rootPath) ? decodePath(pathname.slice(rootPath.length)) : undefined;
    if (relative === undefined) return answer(404, {});
    const isFolder = pathname.endsWith('/');
    for (const name of isFolder ? [`${relative}index.html`, `${relative}index.htm`] : [relative, `${relative}.html`]) {
      const file = fileInside(top, name);
      const ending = extname(name).toLowerCase();
      if (file)
        return answer(200, { 'content-type': ending in TYPES ? TYPES[ending] : 'application/octet-stream' }, file);
    }
    const hasIndex =
      !isFolder && (fileInside(top, `${relative}/index.html`) ?? fileInside(top, `${relative}/index.htm`));
    return hasIndex ? answer(301, { location: `${pathname}/${search}` }) : answer(404, {});
  };
}

function answer(status: number, headers: Reply['headers'], file?: string): Reply {
  const body = { [Symbol.asyncIterator]: () => chunksOf(file) };
  return { status, headers, responseMs: 0, body, discard: async () => {} };
}

/** A local file comes sooner than a stream is set up, so it is read directly, in pieces that bound the memory. */
async function* chunksOf(file: string | undefined): AsyncGenerator<Uint8Array> {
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

function decodePath(path: string): string | undefined {
  try {
    return /%2f|%5c|%00/i.test(path) ? undefined : decodeURIComponent(path);
  } catch {
    return undefined;
  }
}

/** The real path is checked, so that a symbolic link cannot lead out. */
function fileInside(top: string, name: string): string | undefined {
  try {
    const real = realpathSync.native(join(top, name));
    return real.startsWith(top.endsWith(sep) ? top : top + sep) && statSync(real).isFile() ? real : undefined;
  } catch {
    return undefined;
  }
}

/** For each HTML file, the URLs that serve it, the usual one first. Hidden folders and error pages are passed over. */
export function* htmlFiles(folder: string, root: string): Generator<readonly [string, ...string[]]> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const url = root + tidyEscapes(entry.name.replace(/[%?]/g, encodeURIComponent));
    if (entry.isDirectory()) yield* htmlFiles(join(folder, entry.name), `${url}/`);
    else if (/^index\.html?$/.test(entry.name)) yield [root, url];
    else if (/\.(?:html?|xhtml)$/i.test(entry.name) && !/^[45]\d[\dx]\./.test(entry.name))
      yield [url, url.replace(/\.html$/, '')];
  }
}

/** The HTML files that the crawl met under none of their URLs, each by its usual one. */
export function unlinkedFiles(folder: string, site: Site, wasMet: (url: string) => boolean): string[] {
  return [...htmlFiles(folder, site.address.public)]
    .filter((urls) => !urls.some(wasMet))
    .map(([url]) => url)
    .sort();
}
