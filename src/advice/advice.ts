import type { Target } from '../crawl/target.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import type { Crawled } from '../result/crawled.ts';
import type { PageCounts } from '../store/pages.ts';
import type { State } from '../store/state.ts';
import type { AdvisedOptions, Warning } from '../warnings.ts';
import type { SiteSitemap } from './site-sitemap.ts';

/** What advice is drawn from. */
export interface Situation extends PageCounts {
  readonly crawled: Crawled;
  readonly settings: CrawlingSettings;
  readonly target: Target;
  readonly state: State;
  readonly previous: PreviousRun;
  /** The addresses of the site's own sitemaps. They are looked for only once this run's files are made. */
  readonly otherSitemaps?: readonly string[];
}

/** One thing that a user may want to know after a crawl. Returns undefined when it does not apply. */
export type Advice = (situation: Situation) => Warning | undefined;

/** What `init` knows after one of its crawls. */
export interface Trial extends Situation {
  readonly ownSitemap: SiteSitemap | undefined;
  /** It stopped before the end of the site. */
  readonly isSample: boolean;
  /** After a rate limit: how many requests a second the site went on to answer. */
  readonly answeredRate: number | undefined;
  readonly signal: AbortSignal;
}

/** Options that `init` sets. `reason` says why, with their effect in numbers. */
export interface Setting {
  readonly options: AdvisedOptions;
  readonly reason: string;
}

export type Suggester = (trial: Trial) => Setting | undefined | Promise<Setting | undefined>;
