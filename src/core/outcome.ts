// What a visit found at a URL, and questions about it.
import type { Alternate } from './entry.ts';

/** The kinds of page that are followed and not listed, unless `--no-lean` is given or the site's own sitemap names them. */
export const MINOR_KINDS = ['paging', 'attachment', 'variant', 'search', 'sign-in'] as const;
export type MinorKind = (typeof MINOR_KINDS)[number];

export function isMinorKind(reason: string | null): reason is MinorKind {
  return (MINOR_KINDS as readonly (string | null)[]).includes(reason);
}

/** What makes a request conditional. */
export interface Validators {
  readonly etag?: string;
  readonly lastModified?: string;
}

/** What is known of a URL before its visit. What the previous run found there need not be sent or read again. */
export interface KnownPage extends Validators {
  /** A document here is to be listed, although the plan lists none. */
  readonly wantsDocument?: boolean;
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
  /** Hashes of the kinds of element that its items are. */
  readonly itemKinds?: readonly number[];
  /** The elements that look like items, and have too few siblings to count as such. */
  readonly loneItems?: readonly LoneItem[] | undefined;
}

/** Hashes as in `ListedItem` and `itemKinds`, and how many words it has. */
export type LoneItem = readonly [target: number, words: number, kind: number, size: number];

/** Hashes of the page that an item stands for, of its words, and of the folder of that page. The last is 0 for a mere label. */
export type ListedItem = readonly [target: number, words: number, folder: number];

/** What a page says, as far as two versions of it are compared. */
export interface Profile {
  readonly title: string | undefined;
  readonly canonical: string | undefined;
  readonly hasHreflang: boolean;
  /** Undefined where only the title and the canonical were stored. */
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
  /** How many words the main text has. Undefined in a visit that holds too little to be compared. */
  readonly words?: number;
  /** A hash of the bytes, or of the rendered DOM. */
  readonly digest: string;
  /** The same without the attributes that repeat the page's own address, and without a clock below its main text, if it has any. */
  readonly echoFreeDigest?: string | undefined;
  /** A hash of the title and the main text, then a point and a hash of the paths of its images. It decides whether a page has changed.
   * A page whose only words are in `<noscript>` has a `!` and a hash of those at the end. */
  readonly fingerprint: string;
  /** A short hash for each passage, as `extract/facts/passages.ts` packs them. */
  readonly passages?: string | undefined;
  /** Its own date stands outside any article, so it may be the whole site's. */
  readonly isDatedOutsideArticle?: true | undefined;
  /** Whether `--content-selector` matched, or the page was too large to try it. Undefined with no selector or no match. */
  readonly selected?: 'matched' | 'too-large' | undefined;
  readonly language?: string | undefined;
  /** Its main content has a field for a password. */
  readonly hasPassword?: boolean | undefined;
  /** It has that field, and little else. */
  readonly isLittleButForm?: boolean | undefined;
  /** The text fields of its search forms, each as `<address of the form>?<name>`. */
  readonly searchFields?: readonly string[] | undefined;
  readonly ownWords?: OwnWords | undefined;
  /** What the page's platform marks it as. */
  readonly minor?: MinorKind | undefined;
  /** A hash of the main text and its images, without the title and without counters, dates and paths. 0 when there is no main text. */
  readonly textHash: number;
  /** The title and main text of a short page, in which a request id can be found. Stored only for a page that may have replaced listed ones. */
  readonly shortText?: string | undefined;
  /** The page's own dates of change as it spells them, the best source first. */
  readonly modified?: readonly string[];
  /** What `applicable-device` says, and whether the viewport follows the device. */
  readonly device?: 'pc' | 'mobile' | 'pc,mobile';
  readonly responsive?: boolean;
  readonly hasScripts?: boolean;
  /** As it is served, it is the shell of an app, which scripts fill. */
  readonly isShell?: boolean | undefined;
  /** It has a "load more" control that may give further links. */
  readonly hasLoadMore?: boolean | undefined;
  /** The page has too many elements, and the last of them were not read. */
  readonly isCut?: boolean;
  /** For a page with no link to the site: the origin that most of its links name. */
  readonly elsewhere?: string;
  /** The first few paths of those links. */
  readonly pathsElsewhere?: readonly string[] | undefined;
  /** The URLs on the site that it links to only with another method than GET. They are not among its links. */
  readonly actionLinks?: readonly string[] | undefined;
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

/** `unsigned` is Shopify's limit on crawlers without its signature. `missing` is a 403 that the site gives for whatever it lacks. */
export type Cause =
  'unsigned' | 'refused' | 'unknown-host' | 'certificate' | 'timeout' | 'network' | 'challenge' | 'browser' | 'missing';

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
  /** From sending the request until the headers came. */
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
  /** For a 403: a hash of its words without ids and paths, by which one kind of denial is told from another. */
  readonly denial?: number | undefined;
  readonly headers?: HeaderFacts;
  readonly content?: Content;
  readonly links?: Links;
}

/** Takes a URL in its public, normal form. */
export type Visit = (url: string, known: KnownPage | undefined, signal: AbortSignal) => Promise<Outcome>;

export function failureIn({ status, cause, detail }: Failure): Failure {
  return { status, cause, detail };
}

/** A failure that may be gone tomorrow, so that a listed page stays listed for now. */
export function hasFailed(outcome: Outcome): boolean {
  return outcome.kind === 'unreachable' || isDenied(outcome);
}

export function isDenied(answer: Pick<Failure, 'status' | 'cause'> | undefined): boolean {
  return answer?.status === 401 || (answer?.status === 403 && answer.cause !== 'missing');
}

/** The site refuses this crawler rather than the page. */
export function isBlocked({ cause }: Failure): boolean {
  return cause === 'challenge' || cause === 'unsigned';
}

export function canonicalsOf({ headers, content }: Outcome): readonly string[] {
  return headers?.canonicals
    ? [...new Set([...headers.canonicals, ...(content?.canonicals ?? [])])]
    : (content?.canonicals ?? []);
}

export function alternatesOf({ outcome }: { readonly outcome?: Outcome | undefined }): Alternate[] {
  return [...(outcome?.content?.alternates ?? []), ...(outcome?.headers?.alternates ?? [])];
}

/** Where a URL sends its visitors, if not to itself by a mere reload. */
export function redirectTargetOf(url: string, { location, headers, content }: Outcome): string | undefined {
  return location ?? [headers?.refresh, content?.refresh].find((target) => target !== undefined && target !== url);
}
