// The data inside the HTML report, shared by the writer and the page. A URL is written once, in `urls`.
// Everything else names it by its place in that list, so that a large site stays a small file.

import type { NotChecked, PageSource, Report } from '../../audit/report.ts';
import type { Finding, Page } from '../../core/model.ts';
import type { PackedPlaces } from './html-places.ts';

/** A page's place in `pages` is that of its URL in `urls`. */
export interface PageRow extends Pick<Page, 'reason' | 'status' | 'depth'> {
  readonly responseMs: number | null;
  /** How many pages link to it, and the places of the first few. */
  readonly inlinks: number;
  readonly linkedFrom: readonly number[];
  /** The place of the page that it was found on. A page that has none has a `source`. */
  readonly foundOn?: number | undefined;
  readonly source?: PageSource | undefined;
  /** These three are empty where the page has none. */
  readonly title: string;
  readonly detail: string;
  readonly lastmod: string;
  readonly isInSitemap: boolean;
}

export interface FindingRow extends Pick<Finding, 'rule' | 'severity' | 'message'> {
  /** The place of its URL. */
  readonly place: number;
  /** Every page that it was found on. */
  readonly foundOn: PackedPlaces;
  readonly traffic?: number | undefined;
  /** Set where pages reach its URL through redirects: each address that they link to, with the pages that do. */
  readonly linkedAs?: readonly { readonly place: number; readonly foundOn: PackedPlaces }[] | undefined;
}

export interface ReportData extends Pick<Report, 'site' | 'address' | 'productionOrigin' | 'rules' | 'sitemap'> {
  readonly notChecked: readonly (NotChecked & { readonly title: string })[];
  readonly pages: readonly PageRow[];
  /** The most harmful rule first. */
  readonly findings: readonly FindingRow[];
  /** What the baseline hides, without messages. */
  readonly hidden: readonly FindingRow[];
  /** The pages come first, in their order. */
  readonly urls: readonly string[];
}
