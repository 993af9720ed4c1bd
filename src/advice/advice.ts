import type { Target } from '../crawl/target.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import type { Crawled } from '../result/crawled.ts';
import type { PageCounts } from '../store/pages.ts';
import type { State } from '../store/state.ts';
import type { Warning } from '../warnings.ts';

/** What advice is drawn from. */
export interface Situation extends PageCounts {
  readonly crawled: Crawled;
  readonly settings: CrawlingSettings;
  readonly target: Target;
  readonly state: State;
  readonly previous: PreviousRun;
  /** The addresses of this run's sitemap files, once they are made. */
  readonly written?: readonly string[];
}

/** One thing that a user may want to know after a crawl. Returns undefined when it does not apply. */
export type Advice = (situation: Situation) => Warning | undefined;
