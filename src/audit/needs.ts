// Why a rule cannot fire. Each test gives the reason, or false where the need is met.
import type { CrawlJob } from '../crawl/context.ts';
import type { AuditSettings } from '../options/audit.ts';
import type { Audited } from './audited.ts';
import type { NotChecked } from './report.ts';

/** What is known before the crawl. A crawl that writes a report has no `audit`. */
export interface Asked extends Pick<CrawlJob, 'settings' | 'target'> {
  readonly audit?: AuditSettings | undefined;
}

type Obstacle = Omit<NotChecked, 'rule'>;
type Test<Known> = (known: Known) => Obstacle | false;

const cannotFire = (why: string): Obstacle => ({ code: 'cannot-fire', why });
const needsFlag = (flag: string): Obstacle => ({ code: 'needs-flag', flag, why: `${flag} was not given` });

const NO_AUDIT = cannotFire('this report is from a crawl, not an audit');
const NO_COMPARE = needsFlag('--compare');
const NO_SITEMAP = cannotFire('no sitemap was read');

function ofAudit(test: Test<AuditSettings>): Test<Asked> {
  return ({ audit }) => (audit ? test(audit) : NO_AUDIT);
}

const OF_FLAGS = {
  audit: ofAudit(() => false),
  external: ofAudit(({ external }) => !external && needsFlag('--external')),
  onPage: ofAudit(({ onPage }) => !onPage && needsFlag('--on-page')),
  compare: ofAudit(({ compare }) => compare === undefined && NO_COMPARE),
  redirectMap: ofAudit(({ redirects }) => redirects === undefined && needsFlag('--redirects')),
  oldAddresses: ofAudit(({ compare, redirects }) => (compare ?? redirects) === undefined && NO_COMPARE),
  givenUrls: ({ audit, settings }) =>
    audit ? audit.list === undefined && settings.seeds.length === 0 && needsFlag('--list') : NO_AUDIT,
  server: ({ target }) => target.folder !== undefined && cannotFire('a build folder has no server'),
  robots: ({ settings }) => settings.ignoreRobots && cannotFire('--ignore-robots was given'),
  traps: ({ settings }) => settings.followTraps && cannotFire('--follow-traps was given'),
  duplicates: ({ settings }) => settings.keepDuplicates && cannotFire('--keep-duplicates was given'),
  unrendered: ({ settings }) => settings.render === 'always' && cannotFire('--render always was given'),
} satisfies Record<string, Test<Asked>>;

const OF_RESULTS = {
  /** Where the whole site is blocked, these rules would only repeat that for each page. */
  listed: ({ listed }) => listed === 0 && cannotFire('no page can be indexed'),
  wholeCrawl: ({ isPartial }) => isPartial && cannotFire('the crawl was cut short'),
  /** A page that was not read may hold the only link to another. */
  nothingExcluded: ({ settings, pages }) =>
    settings.exclude.length > 0 &&
    Boolean(pages.counts().leftOut.excluded) &&
    cannotFire('--exclude kept pages from being read'),
  staging: ({ site, settings }) =>
    site.origin === site.crawledOrigin &&
    (settings.publicUrl === undefined ? needsFlag('--public-url') : cannotFire('no staging host was crawled')),
  https: ({ site }) => !site.origin.startsWith('https:') && cannotFire('the site is not on https'),
  sitemapFile: ({ sitemap }) => !sitemap?.urls.size() && !sitemap?.faults.length && NO_SITEMAP,
  sitemapUrls: ({ sitemap }) => !sitemap?.urls.size() && NO_SITEMAP,
  sitemap: ({ sitemap }) =>
    !sitemap?.isWhole && (sitemap?.urls.size() ? cannotFire('a part of the sitemap could not be read') : NO_SITEMAP),
  /** A page that has no links to it can be found only through a sitemap or through production. */
  otherWayIn: ({ sitemap, production }) => !production && !sitemap?.urls.size() && NO_SITEMAP,
  productionCrawl: ({ production }) =>
    !production?.isCrawled && cannotFire('--compare names a list, not a site to crawl'),
  productionText: ({ production }) => production?.lacks?.text !== undefined && cannotFire(production.lacks.text),
  productionMarkup: ({ production }) => production?.lacks?.markup !== undefined && cannotFire(production.lacks.markup),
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
): Obstacle | undefined {
  return needs.map((need) => tests[need]?.(known)).find(Boolean) || undefined;
}

export function whyNotAsked(rule: RuleNeeds, asked: Asked): Obstacle | undefined {
  if (asked.audit?.ignoreRule.includes(rule.name)) return { code: 'ignored', why: '--ignore-rule drops it' };
  if (asked.audit?.list !== undefined && !rule.isAboutOnePage)
    return cannotFire('only the URLs of --list were requested');
  return firstUnmet(OF_FLAGS, rule, asked);
}

export function whyNotChecked(rule: RuleNeeds, audited: Audited): Obstacle | undefined {
  return whyNotAsked(rule, audited) ?? firstUnmet(OF_RESULTS, rule, audited);
}
