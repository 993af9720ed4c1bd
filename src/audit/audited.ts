import type { Page, Reason, SearchEngine } from '../core/model.ts';
import { isMinorKind } from '../core/outcome.ts';
import type { Warning } from '../core/warnings.ts';
import type { CrawlJob } from '../crawl/context.ts';
import type { Crawled } from '../crawl/crawled.ts';
import type { AuditSettings } from '../options/audit.ts';
import type { PlannedRedirect } from '../redirects/map.ts';
import { Inlinks } from '../store/inlinks.ts';
import { UrlSet } from '../url/url-index.ts';
import { isDocument } from '../visit/media-type.ts';
import { type Answers, isTurnedAway } from './inputs/answers.ts';
import type { GivenUrls } from './inputs/given-urls.ts';
import type { OwnSitemap } from './inputs/own-sitemap.ts';
import type { Production } from './inputs/production.ts';
import { type Linking, linkingOf } from './linking.ts';
import { Mentions } from './mentions.ts';
import { Redirects } from './redirects.ts';
import type { PageSource } from './report.ts';

export interface Evidence {
  readonly job: Pick<CrawlJob, 'settings' | 'target' | 'call'>;
  readonly crawled: Crawled;
  /** The rest is known to an audit, and not to a crawl that writes a report. */
  readonly audit?: AuditSettings;
  readonly given?: GivenUrls;
  readonly sitemap?: OwnSitemap | undefined;
  readonly production?: Production | undefined;
  readonly redirectMap?: Iterable<PlannedRedirect> | undefined;
  /** What the images, scripts and stylesheets answer, and what other sites do. */
  readonly resources?: Answers | undefined;
  readonly external?: Answers | undefined;
  /** Says that the site's links name another address than the one that it was read at. */
  readonly otherAddress?: string | undefined;
  /** A stranger gets the start page of the staging host, and may index it. */
  readonly isStagingOpen?: boolean | undefined;
}

/** What the rules look at. */
export interface Audited
  extends Omit<Evidence, 'job' | 'crawled'>,
    Linking,
    Pick<CrawlJob, 'settings' | 'target'>,
    Pick<Crawled, 'site' | 'root' | 'pages' | 'entrance' | 'robots'> {
  readonly engine: SearchEngine;
  /** The page where the start URL's redirects end, and how many links to the site it has. */
  readonly startPage: Page;
  readonly startLinks: number;
  readonly listed: number;
  /** A limit cut the crawl short, so a link may be unknown. */
  readonly isPartial: boolean;
  readonly inlinks: Inlinks;
  readonly redirects: Redirects;
  readonly mentions: Mentions;
  readonly warnings: readonly Warning[];
  /** What named a page that was found on no other. */
  sourceOf(page: Page): PageSource;
}

/** The user's own flags kept these from being requested or listed, so they say nothing about the site. */
const UNCHECKED: readonly (Reason | null)[] = [
  'out-of-scope',
  'excluded',
  'nofollow',
  'max-depth',
  'max-pages',
  'not-included',
];

/**
 * Whether the site itself keeps a page from being listed. That is not so for a duplicate, which has its own rule, or for a minor
 * page or a PDF, which engines can still index. It is unknown behind a bot challenge or a rate limit, and for an assumed redirect.
 */
export function isKnownUnlisted(page: Page | undefined): page is Page {
  if (page === undefined || page.listed || page.reason === 'duplicate' || UNCHECKED.includes(page.reason)) return false;
  if (isMinorKind(page.reason) || isTurnedAway(page.verdict.failure) || page.verdict.isAssumed) return false;
  return !isDocument(page);
}

/** Whether a page is missing or fails. One that is only kept from being indexed, or asks for a password, is not broken. */
export function isBroken(page: Page | undefined): page is Page {
  return (
    isKnownUnlisted(page) &&
    page.status !== 401 &&
    ['http-error', 'unreachable', 'soft-404', 'redirect'].includes(page.reason ?? '')
  );
}

/** Whether a URL was requested, and no bot challenge or rate limit stood in for it. */
export function wasRequested({ status, reason, verdict }: Page): boolean {
  return !isTurnedAway(verdict.failure) && (status !== null || reason === 'unreachable');
}

/** A page's reason and detail, for a message. */
export function reasonAndDetail({ reason, detail }: Page): string {
  return detail ? `${reason}: ${detail}` : `${reason}`;
}

export function auditedOf({ job: { settings, target, call }, crawled, ...inputs }: Evidence): Audited {
  const { site, root, pages, entrance, robots } = crawled;
  const start = crawled.startPage();
  pages.indexUrls();
  const { listed, leftOut } = pages.counts();
  const inlinks = new Inlinks(pages);
  const redirects = new Redirects(pages);
  const mapped = new UrlSet();
  for (const { here } of inputs.redirectMap ?? []) mapped.add(here);
  const sourceOf = ({ url }: Page): PageSource => {
    if (entrance.includes(url)) return 'start';
    if (inputs.sitemap?.urls.has(url)) return 'sitemap';
    if (mapped.has(url)) return 'redirects';
    return inputs.production?.has(url) ? 'production' : 'seeds';
  };
  return {
    ...inputs,
    ...linkingOf(pages, inlinks, redirects),
    settings,
    target,
    site,
    root,
    pages,
    entrance,
    robots,
    engine: settings.engine,
    startPage: start.page,
    startLinks: start.links,
    listed,
    isPartial: Boolean(leftOut['max-depth'] ?? leftOut['max-pages']),
    inlinks,
    redirects,
    mentions: new Mentions(pages),
    warnings: call.warnings,
    sourceOf,
  };
}
