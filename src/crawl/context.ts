// What a command asks of the engine, and the parts that the engine works with.

import type { Call } from '../core/call.ts';
import type { ExtensionName } from '../core/entry.ts';
import type { PreviousRun } from '../history/previous-run.ts';
import type { RequestPlan } from '../history/request-plan.ts';
import type { Fetch } from '../http/fetch.ts';
import type { Pacer } from '../http/pacer.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import type { ReadEntries } from '../sources/site-sitemap/files.ts';
import type { OnRow } from '../sources/site-urls.ts';
import type { SitemapPlace } from '../sources/sitemap-in-out.ts';
import type { Column } from '../store/column.ts';
import type { Pages } from '../store/pages.ts';
import type { Run, SiteNeeds, State } from '../store/state.ts';
import type { Urls } from '../store/urls.ts';
import type { Visits } from '../store/visits.ts';
import type { Doubts } from '../trust/doubt.ts';
import type { OutageWatch } from '../trust/outage.ts';
import type { AskAgain } from '../trust/sameness.ts';
import type { VisitPlan } from '../visit/plan.ts';
import type { OpenSite } from './crawled.ts';
import type { Frontier } from './frontier.ts';
import type { Gate, Scope } from './gate.ts';
import type { GrowthWatch } from './growth.ts';
import type { Traps } from './judge/traps/traps.ts';
import type { IndexingRules, Judge } from './judge/verdict.ts';
import type { Target } from './target.ts';

/** What a command asks of the engine. */
export interface CrawlJob {
  readonly settings: CrawlingSettings;
  readonly target: Target;
  readonly state: State;
  /** Adds no credentials. */
  readonly http: Fetch;
  readonly call: Call;
  /** The facts to read from each page, beside those that every crawl needs. */
  readonly facts: readonly string[];
  /** Resume no unfinished run, and make no request conditional. */
  readonly isFresh: boolean;
  /** Go on through an outage, and believe a mass change. */
  readonly isForced: boolean;
  /** The sitemap extensions, such as images, that are written only if the site's own sitemap uses them. */
  readonly optionalExtensions?: readonly ExtensionName[];
  /** Where the job's sitemap is written. A sitemap that the site made itself may already be there. */
  readonly out?: SitemapPlace;
  /** An audit sets this to check the site's sitemaps as they are read. It replaces the usual, lenient reader. */
  readonly sitemapCheck?: ReadEntries;
  /** What to tell the user when an outage stops the run. */
  readonly outageAdvice: string;
  /**
   * Further starting points, such as the URLs of the production site. One that a link also reaches takes its depth and
   * referrer from that link.
   */
  readonly lateSeeds?: (site: OpenSite) => Iterable<readonly string[]>;
  /** The name of a list. Only its URLs and their redirects are requested, and no link is followed. */
  readonly list?: string | undefined;
  /** Called for each row of `--seeds` and of `list`. */
  readonly onSeed?: OnRow;
  readonly previous: PreviousRun;
  /**
   * `--max-drop`, in percent. It is set only if the guard will judge the result, so that the crawl can stop as soon as
   * a refusal is certain.
   */
  readonly maxDrop?: number;
}

/** One pass over the site's links. A crawl makes another when it has learnt something that changes where they lead. */
export interface Walk {
  /** The start URL, and each URL that it redirected to on the site. */
  readonly entrance: string[];
  readonly traps: Traps | undefined;
  readonly frontier: Frontier;
  /** The pages that lost their links, and are requested only to learn what became of them. */
  readonly unlinked: Set<number>;
  /** The `Content.searchFields` of all pages visited so far. */
  readonly searchFields: Set<string>;
  readonly progress: {
    done: number;
    errors: number;
    /** How many pages could be listed, judging each by its own visit. Settling may still leave some out. */
    indexable: number;
    /** Some page has failed and no earlier run recorded its links, so the walk may miss the pages behind it. */
    hasUnknownLinks: boolean;
    /** As in `Run`. */
    madeUpDenial?: number | undefined;
    hasLoadMore: boolean;
    hasAccepted: boolean;
  };
}

/**
 * Everything that one crawl of one origin works with. Its URLs are public URLs, not crawled ones. Only the files under
 * crawl/ may use it.
 */
export interface CrawlContext extends CrawlJob, OpenSite, Walk {
  readonly start: string;
  readonly scope: Scope;
  readonly gate: Gate;
  readonly plan: VisitPlan;
  /** The needs of the site that `plan` was made for. They may be a guess until the start page has been read. */
  readonly needs: SiteNeeds;
  wantsDocument(url: string): boolean;
  readonly pacer: Pacer;
  readonly indexing: IndexingRules;
  readonly judge: Judge;
  readonly growth: GrowthWatch | undefined;
  readonly run: Run;
  readonly isResumed: boolean;
  /** The previous run read its pages by the same options, so its readings can be used again. */
  readonly canReuse: boolean;
  /** Which of the known URLs are carried over. None is until `planRequests` has been called. */
  readonly requests: RequestPlan;
  readonly urls: Urls;
  readonly visits: Visits;
  readonly pages: Pages;
  /**
   * 1 for each URL that has its answer for this run: it was requested, or the answer of an interrupted run was
   * accepted.
   */
  readonly answered: Column;
  readonly outages: OutageWatch;
  readonly doubts: Doubts;
  readonly askAgain: AskAgain;
  /** Stops the threads, the browser or the link to the workers. */
  close(): Promise<void>;
}
