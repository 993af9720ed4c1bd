import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { type AuditOptions, audit, type CrawlOptions, crawl, type SitemapsmithError } from '../../src/index.ts';
import { scratch } from './scratch.ts';
import { type Routes, serve } from './server.ts';

export const pathOf = (url: string) => url.replace(/^https?:\/\/[^/]+/, '');
export const tagsIn = (xml: string, name: string) =>
  Array.from(xml.matchAll(new RegExp(`<${name}>(.*?)</${name}>`, 'gs')), ([, text]) => text ?? '');

/** The error that a call must end with. */
export const failure = (call: Promise<unknown>) =>
  call.then(
    () => expect.unreachable('it did not fail'),
    (error: SitemapsmithError) => error,
  );

export function expectWellFormed(xml: string) {
  expect(spawnSync('xmllint', ['--nonet', '--noout', '-'], { input: xml, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: '',
  });
}

/** One job in a scratch folder, to be crawled as often as a test likes. */
export function job(site: string, folder = scratch()) {
  const place = { state: folder.path('state.db'), out: folder.path('out') };
  async function run(options: Partial<CrawlOptions> = {}) {
    const result = await crawl({ site, ...place, pages: folder.path('pages.jsonl'), retries: 0, ...options });
    const rows = folder
      .read('pages.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const each = (pick: (row: (typeof rows)[number]) => unknown) =>
      Object.fromEntries(rows.map((row) => [pathOf(row.url), pick(row)]));
    const xml = folder.exists('out/sitemap.xml') ? folder.read('out/sitemap.xml') : '';
    return {
      ...result,
      rows,
      xml,
      each,
      verdicts: each((row) => row.reason ?? 'listed'),
      paths: tagsIn(xml, 'loc').map(pathOf),
      codes: result.warnings.map(({ code }) => code),
      entry: (path: string) => tagsIn(xml, 'url').find((entry) => pathOf(tagsIn(entry, 'loc')[0] ?? '') === path) ?? '',
    };
  }
  return { ...place, folder, crawl: run };
}

/** Serves the routes and crawls them once. */
export async function crawled(routes: Routes, options: Partial<CrawlOptions> = {}) {
  const site = await serve(routes);
  return { site, ...(await job(site.origin).crawl(options)) };
}

export async function auditOf(site: string, options: Partial<AuditOptions> = {}) {
  const result = await audit({ site, state: scratch().path('audit.db'), retries: 0, ...options });
  const findings = result.findings.map((finding) => ({
    ...finding,
    url: pathOf(finding.url),
    foundOn: finding.foundOn.map(pathOf),
  }));
  return {
    ...result,
    findings,
    brief: findings.filter(({ rule }) => rule !== 'sitemap-missing').map(({ rule, url }) => `${rule} ${url}`),
  };
}

/** Serves the routes and audits them. `brief` has "rule path" for every finding but a missing sitemap. */
export async function audited(routes: Routes, options: Partial<AuditOptions> = {}) {
  return auditOf((await serve(routes)).origin, options);
}
