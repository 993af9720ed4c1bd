import { auditOf, job } from './jobs.ts';
import { scratch } from './scratch.ts';
import { urlsetOf } from './server.ts';

export const PUBLIC = 'https://shop.test';
export const page = (title: string, main = '', head = '') =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body><main>${title} ${main}</main></body></html>`;
export const canonicalAt = (path: string) => `<link rel=canonical href="${PUBLIC}${path}">`;
/** Each entry is a path, or a path and more of its XML. */
export const sitemapWith = (...entries: (string | string[])[]) =>
  urlsetOf(
    entries
      .map((entry) => [entry].flat())
      .map(([path, more = '']) => `<url><loc>${PUBLIC}${path}</loc>${more}</url>`)
      .join(''),
    ' xmlns:xhtml="http://www.w3.org/1999/xhtml"',
  );

/** A build folder, to be crawled and audited. */
export function built(files: Record<string, string | Buffer>, publicUrl = PUBLIC) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) folder.write(`dist/${name}`, content);
  const dist = folder.path('dist');
  const { crawl } = job(dist, folder);
  return {
    folder,
    dist,
    crawl: (options = {}) => crawl({ publicUrl, ...options }),
    audit: (options = {}) => auditOf(dist, { publicUrl, ...options }),
  };
}
