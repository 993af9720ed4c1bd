import type { Row } from '../../lists/row.ts';
import { readCount } from '../../lists/traffic.ts';
import { pathOf } from '../../url/normalise.ts';
import { UrlSet } from '../../url/url-index.ts';

/** The URLs that the user's lists name, and their traffic. */
export class GivenUrls {
  /** Those of `--list` or `--seeds`. True for one that a sitemap names. */
  readonly urls = new Map<string, boolean>();
  /** By path, since production and the audited site may have other origins. Empty where no list has such a column. */
  readonly traffic = new Map<string, number>();
  readonly #counted = new UrlSet();

  add(url: string, row: Row): void {
    this.urls.set(url, this.urls.get(url) === true || row.isSitemapEntry === true);
    this.addTraffic(url, row);
  }

  /** Rows whose URLs differ only in a fragment or in tracking parameters add up. A list that is read twice counts once. */
  addTraffic(url: string, { loc, line, traffic }: Row): void {
    if (traffic === undefined || !this.#counted.add(`${line} ${loc}`)) return;
    this.traffic.set(pathOf(url), (this.traffic.get(pathOf(url)) ?? 0) + (readCount(traffic) ?? 0));
  }
}
