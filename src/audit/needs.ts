// Why a rule cannot fire. Each test gives the reason in words, or nothing where the need is met.
import type { CrawlJob } from '../crawl/context.ts';
import type { AuditSettings } from '../options/audit.ts';
import type { Audited } from './audited.ts';

/** What is known before the crawl. A crawl that writes a report has no `audit`. */
export interface Asked extends Pick<CrawlJob, 'settings' | 'target'> {
  readonly audit?: AuditSettings | undefined;
}

type Test<Known> = (known: Known) => string | false;

const NO_AUDIT = 'this report is from a crawl, not an audit';
const NO_COMPARE = '--compare was not given';
const NO_STAGING = '--public-url names no other host than the crawled one';

function ofAudit(test: Test<AuditSettings>): Test<Asked> {
  return ({ audit }) => (audit ? test(audit) : NO_AUDIT);
}

const OF_FLAGS = {
  audit: ofAudit(() => false),
  external: ofAudit(({ external }) => !external && '--external was not given'),
  onPage: ofAudit(({ onPage }) => !onPage && '--on-page was not given'),
  compare: ofAudit(({ compare }) => compare === undefined && NO_COMPARE),
  redirectMap: ofAudit(({ redirects }) => redirects === undefined && '--redirects was not given'),
  oldAddresses: ofAudit(({ compare, redirects }) => (compare ?? redirects) === undefined && NO_COMPARE),
  givenUrls: ({ audit, settings }) =>
    audit ? audit.list === undefined && settings.seeds.length === 0 && '--list was not given' : NO_AUDIT,
  server: ({ target }) => target.folder !== undefined && 'a build folder has no server',
  robots: ({ settings }) => settings.ignoreRobots && '--ignore-robots was given',
  traps: ({ settings }) => settings.followTraps && '--follow-traps was given',
  duplicates: ({ settings }) => settings.keepDuplicates && '--keep-duplicates was given',
  unrendered: ({ settings }) => settings.render === 'always' && '--render always was given',
} satisfies Record<string, Test<Asked>>;

const OF_RESULTS = {
  /** Spares the findings that only follow from a blocked site. */
  listed: ({ listed }) => listed === 0 && 'no page can be indexed',
  wholeCrawl: ({ isPartial }) => isPartial && 'the crawl was cut short',
  /** A page that was not read may hold the only link to another. */
  nothingExcluded: ({ settings, pages }) =>
    settings.exclude.length > 0 && Boolean(pages.counts().leftOut.excluded) && '--exclude kept pages from being read',
  staging: ({ site }) => site.origin === site.crawledOrigin && NO_STAGING,
  https: ({ site }) => !site.origin.startsWith('https:') && 'the site is not on https',
  sitemapFile: ({ sitemap }) => !sitemap?.urls.size() && !sitemap?.faults.length && 'no sitemap was read',
  sitemapUrls: ({ sitemap }) => !sitemap?.urls.size() && 'no sitemap was read',
  sitemap: ({ sitemap }) =>
    !sitemap?.isWhole && (sitemap?.urls.size() ? 'a part of the sitemap could not be read' : 'no sitemap was read'),
  /** Only something other than links can lead to a page without any. */
  otherWayIn: ({ sitemap, production }) => !production && !sitemap?.urls.size() && 'no sitemap was read',
  productionCrawl: ({ production }) => !production?.isCrawled && '--compare names a list, not a site to crawl',
  productionText: ({ production }) => production?.lacks?.text ?? false,
  productionMarkup: ({ production }) => production?.lacks?.markup ?? false,
} satisfies Record<string, Test<Audited>>;

export type Need = keyof typeof OF_FLAGS | keyof typeof OF_RESULTS;

/** The part of a rule that decides whether it can fire. */
export interface RuleNeeds {
  readonly name: string;
  /** What the rule cannot fire without. Where one is missing, the report says that it was not checked. */
  readonly needs?: readonly Need[];
  /** It needs no link and no other page, so it also checks a `--list`. */
  readonly isAboutOnePage?: boolean;
}

function firstUnmet<Known>(
  tests: Partial<Record<Need, Test<Known>>>,
  { needs = [] }: RuleNeeds,
  known: Known,
): string | undefined {
  return needs.map((need) => tests[need]?.(known)).find(Boolean) || undefined;
}

export function whyNotAsked(rule: RuleNeeds, asked: Asked): string | undefined {
  if (asked.audit?.ignoreRule.includes(rule.name)) return IGNORED;
  if (asked.audit?.list !== undefined && !rule.isAboutOnePage) return 'only the URLs of --list were requested';
  return firstUnmet(OF_FLAGS, rule, asked);
}

export const IGNORED = '--ignore-rule drops it';

export function whyNotChecked(rule: RuleNeeds, audited: Audited): string | undefined {
  return whyNotAsked(rule, audited) ?? firstUnmet(OF_RESULTS, rule, audited);
}
