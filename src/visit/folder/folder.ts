// A build folder, served as its host will serve it.

import { readFileSync, realpathSync, statSync } from 'node:fs';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { append } from '../../core/append.ts';
import type { Hosting } from '../../core/model.ts';
import type { Content } from '../../core/outcome.ts';
import type { Warn } from '../../core/warnings.ts';
import type { Reading } from '../../extract/page.ts';
import { pageReader } from '../../extract/page.ts';
import type { Fetch } from '../../http/fetch.ts';
import { tidyEscapes } from '../../url/escapes.ts';
import type { Site } from '../../url/site.ts';
import { chunksOf, contentTypeOf, fileAt, htmlPathsIn } from './files.ts';
import { type Host, openHost } from './hosts.ts';
import { noPageTest } from './no-pages.ts';
import { fileFor, type HostAnswer, type SiteWord, serve, spellingsOf } from './serve.ts';

export interface BuildFolder {
  /** Requests to other origins go to the network. */
  readonly fetch: Fetch;
  /** Gives it the URLs of the folder's own sitemap, by which the site says how it spells its pages. */
  spellBy(isInSitemap: (url: string) => boolean): void;
  /** What the home page says of itself. */
  readHome(): Content | undefined;
  /** Whether a path from the folder's top is that of a file, in any spelling. */
  hasFileFor(path: string): boolean;
  /** The pages that the crawl met under none of their URLs, each as the site would spell it. */
  unlinkedPages(
    wasMet: (url: string) => boolean,
  ): Iterable<{ readonly url: string; readonly content: Content | undefined }>;
}

const RELATIVE_LINK = /\shref=["']?(?![a-z]+:|[/#?"'])/i;

interface FolderOptions {
  readonly hosting: Hosting | undefined;
  readonly maxPageBytes: number;
}

export async function openFolder(
  folder: string,
  site: Site,
  options: FolderOptions,
  network: Fetch,
  warn: Warn,
): Promise<BuildFolder> {
  const top = realpathSync.native(folder);
  const base = new URL(site.address.public);
  const urlOf = (path: string): string => base.href.slice(0, -1) + path;
  const read = await pageReader({ site: site.address, facts: [] });
  let isInSitemap = (_url: string): boolean => false;

  /** A page that cannot be read says nothing here. Its visit reports why. */
  function readingOf(file: string, path = file): Reading | undefined {
    try {
      const real = fileAt(top, file) as string;
      if (statSync(real).size > options.maxPageBytes) return undefined;
      return read({ url: urlOf(path), bytes: readFileSync(real), contentType: 'text/html' });
    } catch {
      return undefined;
    }
  }

  const contentOf = (file: string): Content | undefined => readingOf(file)?.content;
  const isApp = (): boolean => contentOf('/index.html')?.isShell === true;
  const host = await openHost(options.hosting, { top, base, isApp }, warn);

  /** A site may leave the slash off its folders' URLs, and still write relative links that need it. Its host then adds it. */
  function needsSlash(file: string, path: string): boolean {
    if (
      options.hosting ||
      file !== `${path}/index.html` ||
      !RELATIVE_LINK.test(readFileSync(fileAt(top, file) as string, 'latin1'))
    )
      return false;
    const workingFrom = (from: string): number =>
      readingOf(file, from)?.links.follow.filter(
        (link) => serve(top, host, new URL(link).pathname.slice(base.pathname.length - 1)).status !== 404,
      ).length ?? 0;
    return workingFrom(`${path}/`) > workingFrom(path);
  }

  const siteWord: SiteWord = (file, asked, isServed) => {
    const paths = [asked, ...spellingsOf(file, host).values()];
    const inSitemap = paths.find((path) => isInSitemap(urlOf(path)));
    // Most requests are served as asked. The page need not be read here, since the crawl will obey its canonical.
    if (isServed && (inSitemap ?? asked) === asked) return undefined;
    const [canonical] = contentOf(file)?.canonicals ?? [];
    return paths.find((path) => urlOf(path) === canonical) ?? inSitemap;
  };
  const answerFor = (path: string): HostAnswer => serve(top, host, path, options.hosting ? undefined : siteWord);

  return {
    fetch: async (url, request) => {
      const { origin, pathname, search } = new URL(url);
      if (origin !== base.origin) return network(url, request);
      // Files are read without waiting, so nothing else would let in the answers of the threads that read pages.
      await yieldToEvents();
      const path = `${pathname}/`.startsWith(base.pathname) ? pathname.slice(base.pathname.length - 1) : undefined;
      const { status, file, location, isAssumed }: HostAnswer = path === undefined ? { status: 404 } : answerFor(path);
      const target = location !== undefined && /^(?:\/(?!\/)|$)/.test(location) ? urlOf(location) : location;
      const headers = {
        'content-type': file && contentTypeOf(file),
        location: target && escapeLetters(target).replace(/^[^?#]*(?=#|$)/, (plain) => plain + search),
        ...headersFor(host, path || '/'),
      };
      const body = { [Symbol.asyncIterator]: () => chunksOf(file && fileAt(top, file)) };
      const linkBase = file && path !== undefined && needsSlash(file, path) ? urlOf(`${path}/`) : undefined;
      return { status, headers, isAssumed, linkBase, responseMs: 0, body, discard: async () => {} };
    },
    spellBy(test) {
      isInSitemap = test;
    },
    readHome: () => contentOf('/index.html'),
    hasFileFor: (path) => fileFor(top, host, path) !== undefined,
    *unlinkedPages(wasMet) {
      const files = [...htmlPathsIn(top)].sort();
      const metAs = (spelling: '/file' | '/file.html'): number =>
        files.map((file) => spellingsOf(file, host).get(spelling)).filter((path) => path && wasMet(urlOf(path))).length;
      const isNoPage = noPageTest(files, contentOf('/index.html'));
      const dropsHtml = metAs('/file') > metAs('/file.html');
      for (const file of files) {
        const paths = [...spellingsOf(file, host).values()];
        const servesFile = (path: string): boolean => answerFor(path).file === file;
        if (paths.some((path) => wasMet(urlOf(path)) && (servesFile(path) || answerFor(path).location !== undefined)))
          continue;
        const content = contentOf(file);
        if (isNoPage(file, content)) continue;
        const named = paths
          .filter((path) => urlOf(path) === content?.canonicals?.[0])
          .concat(paths.filter((path) => isInSitemap(urlOf(path))));
        // Take the first spelling that does not redirect to another. If it redirects elsewhere, the page has moved and is skipped.
        const path = [...named, ...(dropsHtml && !paths[0]?.endsWith('/') ? paths.slice(1) : []), ...paths].find(
          (spelt) => {
            const { status, location = '-' } = answerFor(spelt);
            return status !== 404 && !paths.includes(location);
          },
        );
        const isStub = content?.refresh !== undefined || content?.standsFor !== undefined;
        if (path !== undefined && servesFile(path) && !isStub) yield { url: urlOf(path), content };
      }
    },
  };
}

/** A header is read as bytes, so a letter that is left as typed would be taken for Latin-1. */
const escapeLetters = (text: string): string => text.replace(/\P{ASCII}+/gu, (letters) => tidyEscapes(letters));

function headersFor({ headers: rules }: Host, path: string): Record<string, string[]> {
  const all = new Map<string, string[]>();
  for (const [name, value] of [...rules.matching(path)].flatMap(({ headers }) => headers))
    if (value === null) all.delete(name);
    else append(all, name, escapeLetters(value));
  return Object.fromEntries(all);
}
