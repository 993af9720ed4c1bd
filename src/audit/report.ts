import { append } from '../core/append.ts';
import type { Finding, Page, Severity } from '../core/model.ts';
import type { SiteAddress } from '../url/site.ts';

/** What a reader is told about a rule. */
export interface RuleText {
  readonly name: string;
  /** A heading in plain words. */
  readonly title: string;
  readonly severity: Severity;
  /** What to say when the rule finds nothing. Default: "No" and the title. */
  readonly titleIfPassed?: string | undefined;
  /** Each is one or two whole sentences for the site's owner, and names no flag. */
  readonly means: string;
  readonly matters: string;
  readonly fix: string;
  /** For the person who runs the audit: the flags that help. The HTML report leaves it out. */
  readonly hint?: string | undefined;
  /** The pages that carry the fault: those that it was found on, or those and its own URL. Default: its own URL alone. */
  readonly fixedOn?: 'foundOn' | 'both' | undefined;
}

export interface Fault {
  readonly url: string;
  readonly message: string;
  /** Every page, however many. */
  readonly foundOn?: readonly string[];
  /**
   * Set where a page reaches `url` through a redirect: each address that the pages link to, with those pages.
   * It reads the state when it is called, so that the lists are not all in memory at once.
   */
  readonly linkedAs?: () => Iterable<{ readonly url: string; readonly foundOn: readonly string[] }>;
  /** As in `Finding`. */
  readonly subject?: string;
  /** Other URLs under which a baseline may know it, since any page of a group may be the one that is named. */
  readonly twins?: readonly string[];
}

/** A rule that was not asked for, or could not fire. */
export interface NotChecked {
  readonly rule: string;
  /** `ignored` by `--ignore-rule`, `needs-flag` for a flag that was not given, or `cannot-fire` in this run. */
  readonly code: 'ignored' | 'needs-flag' | 'cannot-fire';
  /** With `needs-flag`: the flag, such as `--compare`. */
  readonly flag?: string;
  /** The reason in words. It completes "Not checked, as …". */
  readonly why: string;
}

/** What led the crawl to a page that was found on no other. */
export type PageSource = 'start' | 'sitemap' | 'production' | 'redirects' | 'seeds';

/**
 * Which sitemap a report speaks of: the one that its crawl has `written`, or the site's own. That one was `read` in full or
 * `partly-read`, is `missing`, or is `unread` because it failed or was not looked for.
 */
export type SitemapStanding = 'written' | 'read' | 'partly-read' | 'missing' | 'unread';

/** What an audit comes to. */
export interface AuditSummary {
  /** How many URLs were met, and how many of them a sitemap would list. */
  readonly pages: number;
  readonly listed: number;
  /** One line, such as "Failed: 2 errors, 1 warning". */
  readonly verdict: string;
  /** False when `maxPages` or `maxDepth` cut the crawl short. */
  readonly complete: boolean;
  /** Sentences on what was cut short, hidden, ignored or not seen. */
  readonly caveats: readonly string[];
  readonly hiddenByBaseline: number;
  readonly notChecked: readonly NotChecked[];
  /** The most harmful rule first, then the most visited, then by URL. A finding's URL need not be among the pages. */
  readonly findings: readonly Finding[];
}

/** All that the reports are made from. */
export interface Report extends AuditSummary {
  /** The site's public root. */
  readonly site: string;
  readonly address: SiteAddress;
  readonly productionOrigin: string | undefined;
  /** An ISO 8601 time. */
  readonly createdAt: string;
  /** As the exit code says. A crawl's report has neither, since no finding fails a crawl. */
  readonly passed: boolean | undefined;
  readonly failOn: Severity | 'none' | undefined;
  /** Every rule that was checked, in the order of the findings, with how many of its findings the baseline hides. */
  readonly rules: readonly (RuleText & { readonly hidden: number })[];
  /** In the order of URLs. */
  eachPage(): Iterable<Page>;
  /** How many pages link to a page, and the first ten of them. */
  linksTo(page: Page): { readonly total: number; readonly first: readonly string[] };
  sourceOf(page: Page): PageSource;
  readonly sitemap: SitemapStanding;
  isInSitemap(page: Page): boolean;
  /** The fault behind a finding, with every page that it was found on. */
  faultOf(finding: Finding): Fault;
  /** The faults that the baseline hides. */
  readonly hiddenFaults: readonly { readonly rule: string; readonly fault: Fault }[];
}

export function fixWithHint({ fix, hint }: RuleText): string {
  return hint ? `${fix} ${hint}` : fix;
}

export function summaryOf(report: Report): AuditSummary {
  const { pages, listed, verdict, complete, caveats, hiddenByBaseline, notChecked, findings } = report;
  return { pages, listed, verdict, complete, caveats, hiddenByBaseline, notChecked, findings };
}

/** Findings by rule, in the order in which the rules first occur. */
export function byRule<T extends Pick<Finding, 'rule'>>(findings: readonly T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const finding of findings) append(groups, finding.rule, finding);
  return groups;
}
