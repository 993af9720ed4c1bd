// What the engine hands to the sitemap writer, the audit and the advice. None of them sees how the crawl was run.

import type { CarriedOver, Page } from '../core/model.ts';
import type { Outcome } from '../core/outcome.ts';
import type { Fetch } from '../http/fetch.ts';
import type { Pacer } from '../http/pacer.ts';
import type { SiteSitemap } from '../sources/site-sitemap/site-sitemap.ts';
import type { Pages } from '../store/pages.ts';
import type { Run, SiteNeeds } from '../store/state.ts';
import type { Robots } from '../url/robots.ts';
import type { Site } from '../url/site.ts';
import type { BuildFolder } from '../visit/folder/folder.ts';
import type { VisitPlan } from '../visit/plan.ts';

/** `pathOf` gives the path by which a URL is matched against the rules. */
export type SiteRobots = Robots & { readonly text: string; readonly pathOf: (url: string) => string };

/** A site whose robots.txt has been read. */
export interface OpenSite {
  readonly site: Site;
  readonly root: string;
  readonly robots: SiteRobots;
  /** Takes crawled URLs, and adds the site's credentials. */
  readonly fetch: Fetch;
  readonly folder: BuildFolder | undefined;
  /** The site's own sitemap. A live site's is read after the start page, and a build folder's before any page. */
  readonly siteSitemap: SiteSitemap;
}

/** The links that a crawl followed, by URL id. */
export interface FollowedLinks {
  /** The start URL first, and then what `--seeds` or the site's own sitemap names. */
  readonly startingPoints: readonly number[];
  /** How many URLs were visited. */
  readonly visits: number;
  /** The ids of the URLs that a visited URL links or redirects to. */
  targetsOf(id: number): readonly number[];
}

/** A finished crawl. It reads from the state, so it lasts only while that is open. */
export interface Crawled extends OpenSite {
  readonly run: Run;
  /** The start URL, and each URL that it redirected to on the site. */
  readonly entrance: readonly string[];
  /** The verdict of every URL that was met. */
  readonly pages: Pages;
  readonly links: FollowedLinks;
  readonly needs: SiteNeeds;
  /** Some page has a "load more" control that may give further links. */
  readonly hasLoadMore: boolean;
  readonly carriedOver: CarriedOver;
  /** Later steps use these two to make more requests at the crawl's pace, and to read pages the way the crawl did. */
  readonly pacer: Pacer;
  readonly plan: VisitPlan;
  /**
   * The page where the start URL's redirects end, or the first URL of `--list`. `links` counts its links to other pages
   * of the site.
   */
  startPage(): { readonly page: Page; readonly links: number };
  /** False for a page that asks the engine not to index its images. */
  allowsImages(outcome: Outcome): boolean;
}
