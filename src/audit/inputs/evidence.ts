// Gathers what the audit's rules look at.

import type { CrawlJob } from '../../crawl/context.ts';
import type { Crawled, OpenSite } from '../../crawl/crawled.ts';
import { crawlSite } from '../../crawl/engine.ts';
import { restrictionsOf } from '../../crawl/judge/verdict.ts';
import { whyAddressIsWrong } from '../../crawl/plainly-failed.ts';
import { outlinks } from '../../extract/facts/outlinks.ts';
import { pageReader } from '../../extract/page.ts';
import type { AuditSettings } from '../../options/audit.ts';
import { type MapRow, plannedRedirects, readRedirectMap } from '../../redirects/map.ts';
import { openSource, readSourceLines } from '../../sources/sources.ts';
import { valuesOf } from '../../store/facts.ts';
import { fetchingVisit } from '../../visit/http.ts';
import type { Evidence } from '../audited.ts';
import { whyNotAsked } from '../needs.ts';
import type { Rule } from '../rule.ts';
import { brokenExternalLink } from '../rules/broken-external-link.ts';
import { brokenResource } from '../rules/broken-resource.ts';
import type { Answers } from './answers.ts';
import { checkExternal } from './external-check.ts';
import { GivenUrls } from './given-urls.ts';
import { sitemapChecker } from './own-sitemap.ts';
import { movedHere, readProduction } from './production.ts';
import { checkResources } from './resource-check.ts';

/** Crawls the site, with its own sitemap and its old addresses as further starting points, then asks for what its pages name. */
export async function gatherEvidence(job: CrawlJob, audit: AuditSettings): Promise<Evidence> {
  const mapRows = audit.redirects === undefined ? undefined : await mapRowsIn(audit.redirects, job);
  const given = new GivenUrls();
  const live = audit.compare === undefined ? undefined : await readProduction(audit.compare, job, given);
  let inputs: Pick<Evidence, 'sitemap' | 'production' | 'redirectMap'> = {};
  const checker = sitemapChecker(job);
  function* lateSeeds(opened: OpenSite): Generator<readonly string[]> {
    const sitemap = checker.result(opened);
    const production = live && movedHere(live, opened.site);
    const redirectMap = mapRows && plannedRedirects(mapRows, opened.site, live?.origin);
    inputs = { sitemap, production, redirectMap };
    for (const url of sitemap?.urls.each() ?? []) yield [url];
    yield Array.from(production?.each() ?? [], ({ here }) => here);
    for (const { here } of redirectMap ?? []) yield [here];
  }
  const crawled = await crawlSite({
    ...job,
    sitemapCheck: checker.read,
    lateSeeds,
    list: audit.list,
    onSeed: (url, row) => given.add(url, row),
  });
  given.warnOfUnreadTraffic(job.call.warn);
  const otherAddress = audit.list === undefined ? await whyAddressIsWrong(crawled, job.call.signal) : undefined;
  const isAsked = (rule: Rule): boolean => !whyNotAsked(rule, { ...job, audit });
  const isStaging = crawled.site.origin !== crawled.site.crawledOrigin;
  return {
    job,
    crawled,
    audit,
    given,
    otherAddress,
    ...inputs,
    resources: isAsked(brokenResource) ? await checkResources(crawled, job) : undefined,
    external: isAsked(brokenExternalLink) ? await checkOutlinks(crawled, job) : undefined,
    isStagingOpen: isStaging && audit.list === undefined ? await isOpenToAll(crawled, job) : undefined,
  };
}

async function mapRowsIn(
  name: string,
  { http, settings, call: { signal, warn } }: CrawlJob,
): Promise<Iterable<MapRow>> {
  const source = openSource(name, '--redirects', { fetch: http, signal });
  return readRedirectMap(readSourceLines(source, settings.encoding, warn), source.name, warn);
}

function checkOutlinks({ pages, site }: Crawled, { settings, call }: CrawlJob): Promise<Answers> {
  const links = new Set<string>();
  for (const { value } of valuesOf(pages, outlinks, 'seen')) for (const url of value) links.add(url);
  return checkExternal(links, { settings, call, origins: [site.crawledOrigin, site.origin] });
}

/** Asks without credentials, since having given some does not show that the host wants any. */
async function isOpenToAll({ plan, startPage }: Crawled, { http, settings, call }: CrawlJob): Promise<boolean> {
  const { page } = startPage();
  if (page.status !== 200) return false;
  const outcome = await fetchingVisit(http, plan, await pageReader(plan.read))(page.url, undefined, call.signal);
  return (
    outcome.kind === 'page' &&
    !restrictionsOf(outcome, { engine: settings.engine, ignoreNoindex: undefined, nowMs: Date.now() }).noindex
  );
}
