// Checks a sitemap with all its parts. `validate` is this alone; an audit also compares the URLs with its crawl.
import { SitemapsmithError } from '../core/errors.ts';
import type { SearchEngine } from '../core/model.ts';
import { quote } from '../core/text.ts';
import type { Row } from '../lists/row.ts';
import type { ListSource } from '../sources/sources.ts';
import { folderOf, normalise, originOf } from '../url/normalise.ts';
import { UrlSet } from '../url/url-index.ts';
import { checkFile, type FileFacts } from './file.ts';
import { FileFindings, type Flag, type SitemapFinding } from './findings.ts';

interface CheckRules {
  readonly engine: SearchEngine;
  /** Admits its subdomains, as Baidu does for a verified domain. */
  readonly domain?: string | undefined;
  /** For a text file, which Baidu also takes in GBK. */
  readonly encoding?: string | undefined;
  readonly signal: AbortSignal;
  /** The form in which URLs are compared and handed on. Default: normal form. */
  readonly spell?: (url: URL) => string;
  readonly onUrl?: (url: string, row: () => Row) => void;
}

interface Checked {
  /** Entries read, valid or not. The entries of an index are its parts, which do not count. */
  readonly urls: number;
  readonly files: number;
  readonly findings: readonly SitemapFinding[];
  /** False when some of the entries could not be read. */
  readonly isWhole: boolean;
}

const MAX_PARTS = 50_000;

/** Throws when the sitemap itself cannot be had. A part that cannot is a finding. */
export async function checkSitemap(
  top: ListSource,
  { engine, domain, encoding, signal, spell = normalise, onUrl }: CheckRules,
): Promise<Checked> {
  const seen = new UrlSet();
  const rules = { nowMs: Date.now(), isForBaidu: engine === 'baidu', encoding };
  const parts: { url: string; line: number }[] = [];

  function checkOne(source: ListSource, flag: Flag): Promise<FileFacts> {
    let home: { origin: string; folder: string } | undefined;
    const onLoc = (parsed: URL, line: number, isPart: boolean, row: () => Row): void => {
      signal.throwIfAborted();
      const url = spell(parsed);
      // A file on disk has no address, so its first URL stands in for it.
      const servedAt = home ? undefined : source.servedAt?.();
      const folder = home?.folder ?? (servedAt ? folderOf(spell(new URL(servedAt))) : `${originOf(url)}/`);
      home ??= { origin: originOf(folder), folder };
      const isHere = originOf(url) === home.origin;
      if (!isHere && !(domain && `.${parsed.hostname}`.endsWith(`.${domain}`))) {
        flag(
          'loc-other-host',
          line,
          `${quote(url)} is not on ${home.origin}`,
          "List only the sitemap's own scheme, host and port, unless that site's robots.txt names this sitemap",
        );
      } else if (isHere && !`${url}/`.startsWith(folder)) {
        flag(
          'loc-out-of-scope',
          line,
          `${quote(url)} is not under ${folder}`,
          "Move the sitemap to the site's root, or submit it in Search Console",
        );
      }
      if (!seen.add(parsed.href))
        flag('loc-duplicate', line, `${quote(parsed.href)} is listed before`, 'List each URL once');
      else if (!isPart) onUrl?.(url, row);
      else if (source === top && parts.length < MAX_PARTS) parts.push({ url: parsed.href, line });
    };
    return checkFile(source.bytes(), { ...rules, flag, onLoc });
  }

  const index = new FileFindings(top.name);
  const first = await checkOne(top, index.flag);
  if (first.kind !== 'index') return { urls: first.entries, files: 1, findings: index.list(), isWhole: first.isWhole };
  if (rules.isForBaidu) index.flag('baidu-index', 1, 'Baidu does not read index files', 'Submit each part by itself');

  const findings: SitemapFinding[] = [];
  const total = { urls: 0, files: 1, isWhole: first.isWhole };
  for (const { url, line } of parts) {
    const source = top.part(url);
    const own = new FileFindings(source.name);
    try {
      const { kind, entries, isWhole } = await checkOne(source, own.flag);
      if (kind === 'index')
        index.flag(
          'nested-index',
          line,
          `${quote(url)} is an index itself`,
          'An index lists only sitemaps; name its parts here instead',
        );
      else findings.push(...own.list());
      total.files++;
      total.urls += kind === 'index' ? 0 : entries;
      total.isWhole &&= isWhole && kind === 'urls';
    } catch (error) {
      if (!(error instanceof SitemapsmithError) || signal.aborted) throw error;
      total.isWhole = false;
      if (error.code !== 'source-elsewhere')
        index.flag(
          'part-missing',
          line,
          error.message.replace(/\.$/, ''),
          'Upload the part, or take it out of the index',
        );
    }
  }
  return { ...total, findings: [...index.list(), ...findings] };
}
