import { count } from '../../core/text.ts';
import type { Warn } from '../../core/warnings.ts';
import type { Row } from '../../lists/row.ts';
import { readCount } from '../../lists/traffic.ts';
import { QuotedLines } from '../../lists/unsure-lines.ts';
import { pathOf } from '../../url/normalise.ts';
import { UrlSet } from '../../url/url-index.ts';

/** The URLs that the user's lists name, and their traffic. */
export class GivenUrls {
  /** Those of `--list` or `--seeds`. True for one that a sitemap names. */
  readonly urls = new Map<string, boolean>();
  /** By path, since production and the audited site may have other origins. Empty where no list has such a column. */
  readonly traffic = new Map<string, number>();
  readonly #counted = new UrlSet();
  readonly #unknown = new Set<string>();
  readonly #unread = new QuotedLines();

  add(url: string, row: Row): void {
    this.urls.set(url, this.urls.get(url) === true || row.isSitemapEntry === true);
    this.addTraffic(url, row);
  }

  /** Rows whose URLs differ only in a fragment or in tracking parameters add up. A list that is read twice counts once. */
  addTraffic(url: string, { loc, line, traffic }: Row): void {
    if (traffic === undefined || !this.#counted.add(`${line} ${loc}`)) return;
    const [path, visits] = [pathOf(url), readCount(traffic)];
    if (visits !== undefined) this.traffic.set(path, (this.traffic.get(path) ?? 0) + visits);
    else {
      this.#unknown.add(path);
      if (traffic !== '') this.#unread.add(line, traffic);
    }
  }

  /** A page that the lists lack has no traffic. That of a page whose cell is empty or cannot be read is unknown. */
  trafficOf(url: string): number | undefined {
    return this.traffic.get(pathOf(url)) ?? (this.#unknown.has(pathOf(url)) ? undefined : 0);
  }

  warnOfUnreadTraffic(warn: Warn): void {
    const { total, shown } = this.#unread;
    const lines = shown.map(({ line, text }) => `\nline ${line}: ${text}`).join('');
    if (total > 0)
      warn('cells-ignored', `Ignored ${count(total, 'cell')} of traffic that cannot be read as a number.${lines}`);
  }
}
