// The values that pass between the layers, and the interfaces that programs implement.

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
  'sign-in': 'is little but a form with a password',
  filtered: 'was dropped by transformEntry',
} as const;
export type Reason = keyof typeof REASONS;

/** The kinds of page that `--lean` leaves out. */
export const MINOR_KINDS = ['paging', 'attachment', 'variant', 'sign-in'] as const;
export type MinorKind = (typeof MINOR_KINDS)[number];

export const MAX_REDIRECT_HOPS = 10;

export const ENGINES = ['google', 'bing', 'baidu'] as const;
export type SearchEngine = (typeof ENGINES)[number];

export const HOSTINGS = ['github', 'netlify', 'cloudflare', 'vercel'] as const;
export type Hosting = (typeof HOSTINGS)[number];

export const CHANGEFREQS = ['always', 'hourly', 'daily', 'weekly', 'monthly', 'yearly', 'never'] as const;
export type Changefreq = (typeof CHANGEFREQS)[number];

/** Baidu's kinds of mobile page. `plain` is the tag without a type. */
export const MOBILE_TYPES = ['plain', 'mobile', 'pc,mobile', 'htmladapt'] as const;
export type MobileType = (typeof MOBILE_TYPES)[number];

export interface Alternate {
  readonly hreflang: string;
  readonly href: string;
}

/** A video needs `contentLoc` or `playerLoc`. */
export interface Video {
  readonly thumbnailLoc: string;
  readonly title: string;
  readonly description: string;
  readonly contentLoc?: string;
  readonly playerLoc?: string;
  readonly durationSeconds?: number;
  readonly publicationDate?: string;
}

export interface NewsArticle {
  readonly publication: string;
  readonly language: string;
  readonly publicationDate: string;
  readonly title: string;
}

/** All that the generator knows about one URL. */
export interface Entry {
  readonly loc: string;
  readonly lastmod?: string;
  readonly changefreq?: Changefreq;
  readonly priority?: number;
  readonly mobile?: MobileType;
  readonly alternates?: readonly Alternate[];
  readonly images?: readonly string[];
  readonly videos?: readonly Video[];
  readonly news?: NewsArticle;
}

/** An entry as a program may give it. */
export interface EntryInput extends Omit<Entry, 'lastmod'> {
  readonly lastmod?: string | Date;
}

/** Returns the entry to write, or null to drop the URL. */
export type TransformEntry = (entry: Entry) => EntryInput | null | Promise<EntryInput | null>;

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

/** What makes a request conditional. */
export interface Validators {
  readonly etag?: string;
  readonly lastModified?: string;
}

/** What the previous run knows of a page, so that it need not be sent or read again. */
export interface KnownPage extends Validators {
  /** As in `Content` and `HeaderFacts`. */
  readonly digest?: string | undefined;
  readonly readAs?: number | undefined;
}

/** What a page and its response headers can both say. */
export interface Directives {
  /** Each in the syntax of `X-Robots-Tag`, such as `googlebot: noindex`. */
  readonly robots?: readonly string[];
  readonly canonicals?: readonly string[];
  readonly alternates?: readonly Alternate[];
  /** Where a refresh, or a script, sends the visitor. */
  readonly refresh?: string;
  /** The refresh has a delay of 0 seconds, which Google takes for a permanent redirect. */
  readonly isRefreshInstant?: boolean | undefined;
}

export interface HeaderFacts extends Directives, Validators {
  readonly date?: string;
  readonly variesByAgent?: boolean;
  /** A hash of what decides how the bytes are read: the address that was requested, Content-Type and Link. */
  readonly readAs?: number | undefined;
}

/** The types of a page's structured data. */
export interface Schemas {
  /** The types of what the page describes. */
  readonly main: readonly string[];
  /** `main`, and the types of all that the page only mentions. */
  readonly all: readonly string[];
}

/** The words of a page's main text that belong to no link and to no item of a list of links. */
export interface OwnWords {
  /** The smallest of their hashes, in order. */
  readonly hashes: readonly number[];
  /** A hash of its own headings. */
  readonly headings: number;
  readonly items: readonly ListedItem[];
}

/** Hashes of the page that an item stands for, of its words, and of the folder of that page. The last is 0 for a mere label. */
export type ListedItem = readonly [target: number, words: number, folder: number];

/** What a page says, as far as two versions of it are compared. */
export interface Profile {
  readonly title: string | undefined;
  readonly canonical: string | undefined;
  readonly hasHreflang: boolean;
  /** Undefined for a page that an older release read. */
  readonly body:
    | {
        readonly words: number;
        readonly textHash: number;
        readonly description: string | undefined;
        readonly types: Schemas;
      }
    | undefined;
}

/** What was read from a body. It also holds each fact that the run asked for, under that fact's name. */
export interface Content extends Directives {
  readonly title?: string;
  readonly description?: string | undefined;
  readonly schemas?: Schemas | undefined;
  /** How many the main text has, and a hash of that text and its images. A visit of format 2 has neither, nor the two fields above. */
  readonly words?: number;
  readonly textHash?: number;
  /** A hash of the bytes, or of the rendered DOM. */
  readonly digest: string;
  /** The same without the attributes that repeat the page's own address, if it has any. */
  readonly echoFreeDigest?: string | undefined;
  /**
   * A hash of the title and the main text, then a point and a hash of the paths of its images. Where older releases took another
   * text for the main one, their fingerprint and a `~` come first.
   */
  readonly fingerprint: string;
  /** The main text is not the one that format 1 of the state hashed, which had counters and asides in it. */
  readonly isTrimmed?: boolean | undefined;
  /** Whether `--content-selector` matched, or the page was too large to try it. Undefined with no selector or no match. */
  readonly selected?: 'matched' | 'too-large' | undefined;
  readonly language?: string | undefined;
  /** Its main content has a field for a password. */
  readonly hasPassword?: boolean | undefined;
  readonly ownWords?: OwnWords | undefined;
  /** What the page's platform marks it as. */
  readonly minor?: MinorKind | undefined;
  /** A hash of the same words without counters, dates and paths, and of the images among them; 0 when there is no main text. */
  readonly gist: number;
  /** The title and main text of a short page, in which a request id can be found. Stored only for a page that may have replaced listed ones. */
  readonly shortText?: string | undefined;
  /** The page's own dates of change as it spells them, the best source first. */
  readonly modified?: readonly string[];
  /** What `applicable-device` says, and whether the viewport follows the device. */
  readonly device?: 'pc' | 'mobile' | 'pc,mobile';
  readonly responsive?: boolean;
  readonly hasScripts?: boolean;
  /** The page has too many elements, and the last of them were not read. */
  readonly isCut?: boolean;
  /** For a page with no link to the site: the origin that most of its links name. */
  readonly elsewhere?: string;
  /** For a page with no link to the site: it has links such as `#/about`. */
  readonly hasHashRoutes?: boolean | undefined;
  /** The words say that the page was not found, or that the visitor must prove to be human. */
  readonly says?: 'missing' | 'challenge';
  /** What its framework or a bot protection says that the page stands for, although it came with status 200. */
  readonly standsFor?: Pick<Outcome, 'kind' | 'status' | 'location' | 'cause' | 'detail'> | undefined;
  /** What `<link rel=sitemap>` names. */
  readonly sitemaps?: readonly string[] | undefined;
  readonly rendered?: boolean;
  /** For a rendered page: which of its own scripts or data failed, and how. */
  readonly failedLoad?: string | undefined;
  /** For a rendered page: it tried to open a WebSocket, which the browser cannot. */
  readonly triesWebSocket?: boolean | undefined;
}

/** The links of a page that stay on the site. */
export interface Links<T = string> {
  readonly follow: readonly T[];
  readonly nofollow: readonly T[];
}

/** `unsigned` is Shopify's limit on crawlers without its signature. */
export type Cause =
  'unsigned' | 'refused' | 'unknown-host' | 'certificate' | 'timeout' | 'network' | 'challenge' | 'browser';

export interface Failure {
  /** 0 when no answer came. */
  readonly status: number;
  readonly cause?: Cause | undefined;
  /** Why no whole answer came, in the words of the network or the browser. */
  readonly detail?: string | undefined;
}

/** What happened at a URL: facts only. */
export interface Outcome extends Failure {
  readonly kind:
    | 'page'
    | 'document'
    // By a 304, or by a 200 with the bytes of a known page.
    | 'unchanged'
    | 'redirect'
    | 'http-error'
    | 'unreachable'
    | 'not-html'
    | 'too-large';
  /** Until the headers came. */
  readonly responseMs: number;
  readonly location?: string;
  /** The redirect has a fragment of its own, which takes the place of a link's. */
  readonly hasFragment?: boolean | undefined;
  /** The next four are as in `Verdict`. */
  readonly isAssumed?: boolean | undefined;
  readonly scheme?: string;
  readonly mediaType?: string;
  readonly size?: number;
  readonly retryAfterMs?: number;
  readonly headers?: HeaderFacts;
  readonly content?: Content;
  readonly links?: Links;
}

/** Takes a URL in its public, normal form. */
export type Visit = (url: string, known: KnownPage | undefined, signal: AbortSignal) => Promise<Outcome>;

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
  /** `redirect`: a build folder was read for no named host, so the redirect is only our guess. */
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
  /** In its grace: `--force` has accepted its loss, which no longer counts against `--max-drop`. */
  readonly isAccepted?: boolean | undefined;
  /** `not-html`. Empty where the server named none. */
  readonly mediaType?: string | undefined;
  /** `url-too-long`: its characters. `too-large`: the bytes that were allowed. */
  readonly size?: number | undefined;
  /** `noindex`. */
  readonly directive?: Directive;
  /** For a listed page that `--lean` would leave out. */
  readonly minor?: MinorKind | undefined;
  /** A state of format 1 kept these words in place of the facts. */
  readonly wording?: string;
}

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
