// What a run decides and reports, and the interfaces that programs implement.
import type { ErrorJson } from './errors.ts';
import type { Failure, MinorKind, Outcome } from './outcome.ts';

/** Why a URL is left out, and what that means. A URL gets the first that applies. */
export const REASONS = {
  'url-too-long': 'has 2,048 characters or more',
  'out-of-scope': "is not under the site's root",
  excluded: 'matches --exclude, or is an action link such as log out',
  robots: 'is barred by robots.txt',
  nofollow: 'is linked only with nofollow',
  'max-depth': 'is deeper than --max-depth',
  'max-pages': 'came after --max-pages',
  trap: 'is part of an endless URL space',
  redirect: 'redirects',
  'http-error': 'answers with a client error',
  unreachable: 'gave a server error or no answer',
  'not-html': 'is not a page',
  'too-large': 'is over --max-page-bytes',
  noindex: 'asks not to be indexed',
  canonical: 'names another URL as canonical',
  'not-included': 'matches no --include',
  'soft-404': 'is a "not found" page sent with 200',
  unlinked: 'was listed, but no link leads to it now',
  duplicate: 'is the same as a listed page',
  paging: 'is a later page of a listing',
  attachment: 'is a page for one uploaded file',
  variant: 'is another order or view of a listed page',
  search: "is a page of results of the site's own search",
  'sign-in': 'is little but a form with a password',
  filtered: 'was dropped by transformEntry',
} as const;
export type Reason = keyof typeof REASONS;

export const MAX_REDIRECT_HOPS = 10;

export const ENGINES = ['google', 'bing', 'baidu'] as const;
export type SearchEngine = (typeof ENGINES)[number];

export const HOSTINGS = ['github', 'netlify', 'cloudflare', 'vercel'] as const;
export type Hosting = (typeof HOSTINGS)[number];

/** Answers the requests for a site, as the `fetch` of many web frameworks does. */
export type AppFetch = (request: Request) => Response | Promise<Response>;

/** Where sitemap files are kept. `file` is a name without a folder. */
export interface Destination {
  /** Stands for it in results and messages, and tells one job's state from another's. */
  readonly name: string;
  /** Resolves to undefined where there is no such file. */
  read(file: string): Promise<Uint8Array | undefined>;
  /** Called only once every file of the run is made, and for the parts before their index. */
  write(file: string, content: Uint8Array, contentType: string): Promise<void>;
  remove(file: string): Promise<void>;
  /** Fails if files could not be written. Called before the crawl. @internal */
  check?(): Promise<void>;
  /** Puts in place the files that `write` has only staged. @internal */
  commit?(): Promise<void>;
  /** Keeps other runs from the sitemap of this name, and returns the function that lets go. @internal */
  lock?(name: string): Promise<() => void>;
}

/** A line of a robots meta tag or of `X-Robots-Tag`. */
export interface Directive {
  readonly source: 'meta' | 'header';
  readonly line: string;
}

/** A URL space without an end. */
export interface Trap {
  readonly kind:
    | 'chain'
    | 'idle-query'
    | 'filters'
    | 'repeating-path'
    | 'growing-path'
    | 'growing-escapes'
    | 'nested-query'
    | 'repeating-query';
  /** An `--exclude` pattern that covers it. */
  readonly pattern: string;
}

/** Whether a URL is listed, and the facts behind that. Each fact names the reasons that have it. */
export interface Verdict {
  /** Null for a listed URL. */
  readonly reason: Reason | null;
  /** `redirect`, `canonical`, `duplicate`, `filtered`: the URL that stands in its place. */
  readonly target?: string | undefined;
  /** `redirect`: the scheme of a target that is neither http nor https. */
  readonly scheme?: string | undefined;
  /**
   * The answer of a build folder is only our guess. `redirect`: no host was named. `http-error`: the folder has no such file,
   * but a rule that we do not follow may answer.
   */
  readonly isAssumed?: boolean | undefined;
  /** `out-of-scope`. */
  readonly root?: string;
  /** `excluded`. An action link has none. */
  readonly pattern?: string;
  readonly robotsRule?: { readonly line: number; readonly text: string };
  /** `trap`. The end of a long run of redirects has none. */
  readonly trap?: Trap;
  /** `http-error`, `unreachable`, and a listed page in its grace, which has failed in `failedRuns` runs in a row. */
  readonly failure?: Failure;
  readonly failedRuns?: number;
  /** In its grace: it did not fail, but became one and the same thing as many others. `target` is set if that is a redirect. */
  readonly isReplaced?: boolean | undefined;
  /** In its grace, or linked only from such pages: `--force` has accepted its loss, which no longer counts against `--max-drop`. */
  readonly isAccepted?: boolean | undefined;
  /** `not-html`. Empty where the server named none. */
  readonly mediaType?: string | undefined;
  /** `url-too-long`: its characters. `too-large`: the bytes that were allowed. */
  readonly size?: number | undefined;
  /** `noindex`. */
  readonly directive?: Directive;
  /** `duplicate`: it has the words of `target`, and the same path under a prefix or without one. */
  readonly isTwin?: true;
  /** The previous run listed it under other defaults, and it leaves only because of today's. */
  readonly isByNewDefault?: true;
  /** For a minor page that is listed all the same, under `--no-lean` or because the site's own sitemap names it. */
  readonly minor?: MinorKind | undefined;
}

/** Where a listed page's `lastmod` came from, or why it has none. */
export const LASTMOD_SOURCES = {
  page: 'the date of change that the page gives',
  header: 'its Last-Modified header',
  sitemap: "the site's own sitemap",
  change: 'the time of the run that found it changed',
  'earlier-run': 'kept from an earlier run',
  none: 'the page and its headers give no date that can be true, and it has not been seen to change',
  'deploy-time': 'its Last-Modified is the time of a deploy, which nearly all pages share',
  'request-time': 'its Last-Modified is the time of the request; it counts if a later run finds it unchanged',
} as const;
export type LastmodSource = keyof typeof LASTMOD_SOURCES;

/** A URL that a crawl met, with its verdict and how it was found. */
export interface Page {
  readonly url: string;
  readonly listed: boolean;
  /** Why it is left out. Null for a listed page. */
  readonly reason: Reason | null;
  /** More about the reason, in words for people. */
  readonly detail: string | null;
  /** Null where it was not requested, or no answer came. */
  readonly status: number | null;
  /** How many links it is from a starting point. */
  readonly depth: number;
  /** The page that leads to it soonest. Null for a starting point. */
  readonly foundOn: string | null;
  readonly lastmod: string | null;
  /** @internal */
  readonly id: number;
  /** @internal */
  readonly verdict: Verdict;
  /** What was found there, if it was requested. @internal */
  readonly outcome?: Outcome | undefined;
  /** The address in the sitemap, where `transformEntry` gave it another. @internal */
  readonly loc?: string | undefined;
}

export type Severity = 'error' | 'warning';

export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly url: string;
  readonly message: string;
  /** The first 1,000 of the pages that it was found on, and how many there are. */
  readonly foundOn: readonly string[];
  readonly foundOnCount: number;
  /** What is at fault, where `url` does not say: the address that a `staging-leak` names, or the file and rule of a `sitemap-invalid`. */
  readonly subject?: string;
  /** The clicks, sessions or visits that a list gives its URL. Set only where a list has such a column. */
  readonly traffic?: number;
}

/** Reported after each visit. */
export interface Progress {
  readonly done: number;
  readonly queued: number;
  readonly errors: number;
  /** The URL just visited, and its status: 0 when no answer came. */
  readonly url: string;
  readonly status: number;
}

export type LeftOut = Partial<Record<Reason, number>>;
export type ChangeCounts = Record<'added' | 'changed' | 'removed', number>;

/** One field of one URL that differs from the published run before. */
export interface HistoryEvent {
  /** When the run that saw it was published. */
  readonly at: string;
  readonly url: string;
  /**
   * `verdict` is `listed`, a reason, or null for a URL that was not met. `content` is a count of words, or null where that is not
   * known. `markup` names the types of structured data and `hreflang`, with commas between. `rules` is for /robots.txt, and has a
   * rule a line. The others are the page's own text, or null where it has none.
   */
  readonly field: 'verdict' | 'title' | 'description' | 'content' | 'markup' | 'canonical' | 'rules';
  readonly before: string | number | null;
  readonly after: string | number | null;
}

/** A rule that fired in a run, for pages that the run before listed. */
export interface Alert {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  /** How many URLs it fired for, and the first 20 of them. */
  readonly count: number;
  readonly urls: readonly string[];
}

/** An alert whose cause is still there. `message`, `count` and `urls` are as the last published run found them. */
export interface OpenAlert extends Alert {
  /** When the run that raised it was published. */
  readonly at: string;
}

/** Why an alert is no longer open for a URL. `news` never was open, and `superseded` goes on as an alert of another rule. */
export type Closure = 'fixed' | 'moved' | 'deleted' | 'unlinked' | 'left-out' | 'superseded' | 'news';

/** A run that was refused or that failed, and so published nothing. */
export interface RefusedRun extends ErrorJson {
  /** When it ended. */
  readonly at: string;
  /** What it found of the pages that the sitemap lists, the largest group first. Empty if it ended before it had verdicts. */
  readonly losses: readonly LostGroup[];
}

/** Listed pages that a run found lost in the same way. */
export interface LostGroup {
  /** `not-found` means that no link leads to them. `replaced` means that they became one and the same page. */
  readonly reason: Reason | 'not-found' | 'replaced';
  /** The HTTP error, where that is the cause. */
  readonly status: number | null;
  readonly count: number;
}

/** The known URLs that a run did not request, because they are idle or under `--revisit`. */
export interface CarriedOver {
  readonly urls: number;
  /** For the one that has waited longest: how many runs it has waited, and when it was last requested. Null if there is none. */
  readonly oldest: { readonly runs: number; readonly askedAt: string } | null;
}
