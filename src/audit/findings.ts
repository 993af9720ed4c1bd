import type { Finding } from '../core/model.ts';
import { count, grouped } from '../core/text.ts';
import { originOf, pathOf } from '../url/normalise.ts';
import { UrlSet } from '../url/url-index.ts';
import type { Audited } from './audited.ts';
import type { Baseline } from './baseline.ts';
import { verdictOn } from './conclusion.ts';
import { gapsOf } from './gaps.ts';
import { whyNotChecked } from './needs.ts';
import type { Fault, NotChecked, Report, SitemapStanding } from './report.ts';
import { RULES } from './rules/index.ts';

const LINKS_SHOWN = 10;
const MAX_FOUND_ON = 1000;
/** A rule's further findings are only counted. */
const MAX_FINDINGS_OF_A_RULE = 100_000;
/** Dropping the surplus takes a sort, so it waits until there is this much. */
const SURPLUS = 20_000;

/** Runs the rules. The report reads its pages from the state, so it lasts only while that is open. */
export function reportOn(audited: Audited, isKnown?: Baseline): Report {
  const { pages, inlinks, listed, site, production } = audited;
  const [findings, notChecked, rules]: [Finding[], NotChecked[], Report['rules'][number][]] = [[], [], []];
  const faults = new Map<Finding, Fault>();
  const hiddenFaults: Report['hiddenFaults'][number][] = [];
  const covered = new UrlSet();
  const pathsWithErrors = new UrlSet();
  const totals = { error: 0, warning: 0 };
  const cuts: string[] = [];
  const traffic = audited.given?.traffic.size ? audited.given.traffic : undefined;
  // Many findings name the same pages, and each would otherwise keep its own copy of their URLs.
  const copies = new Map<string, string>();
  const shared = (url: string): string => copies.get(url) ?? (copies.set(url, url) && url);

  const isOwn = (url: string): boolean => site.has(url) || originOf(url) === production?.origin;

  for (const rule of RULES) {
    const { name, title, titleIfPassed, severity, means, matters, fix, hint, fixedOn } = rule;
    const obstacle = whyNotChecked(rule, audited);
    if (obstacle) {
      notChecked.push({ rule: name, ...obstacle });
      continue;
    }
    const found: Finding[] = [];
    const keepMostVisited = (): void => {
      for (const dropped of found.sort(mostVisitedFirst).splice(MAX_FINDINGS_OF_A_RULE)) faults.delete(dropped);
    };
    let [total, hidden] = [0, 0];
    for (const fault of rule.find(audited)) {
      const { url, message, foundOn = [], subject } = fault;
      if (covered.has(`${name} ${pathOf(url)}`)) continue;
      for (const later of rule.covers ?? []) covered.add(`${later} ${pathOf(url)}`);
      if (isKnown?.(name, fault)) {
        hidden++;
        hiddenFaults.push({ rule: name, fault });
        continue;
      }
      const first = foundOn.slice(0, MAX_FOUND_ON).map(shared);
      found.push({
        rule: name,
        severity,
        url,
        message,
        foundOn: first,
        foundOnCount: foundOn.length,
        ...(subject && { subject }),
        ...(traffic && { traffic: isOwn(url) ? audited.given?.trafficOf(url) : 0 }),
      });
      faults.set(found.at(-1) as Finding, { ...fault, foundOn: foundOn.map(shared) });
      total++;
      if (traffic && severity === 'error') pathsWithErrors.add(pathOf(url));
      if (found.length === MAX_FINDINGS_OF_A_RULE + SURPLUS) keepMostVisited();
    }
    keepMostVisited();
    for (const finding of found) findings.push(finding);
    totals[severity] += total;
    if (total > found.length)
      cuts.push(`${name} has ${count(total, 'finding')}, of which the first ${grouped(found.length)} are listed.`);
    rules.push({ name, title, titleIfPassed, severity, means, matters, fix, hint, fixedOn, hidden });
  }

  const met = Object.values(pages.counts().leftOut).reduce((sum, n) => sum + n, listed);
  const outcome = {
    findings,
    rules,
    notChecked,
    listed,
    complete: !audited.isPartial,
    gaps: [...cuts, ...gapsOf(audited)],
  };
  const about = {
    totals,
    trafficAtRisk: traffic && shareWithErrors(traffic, pathsWithErrors, audited),
    listSize: audited.audit?.list === undefined ? undefined : audited.given?.urls.size,
  };
  return {
    ...outcome,
    site: audited.root,
    address: site.address,
    productionOrigin: production?.origin,
    createdAt: new Date().toISOString(),
    pages: met,
    failOn: audited.audit?.failOn,
    ...verdictOn(
      { ...outcome, ...about },
      audited.audit && { failOn: audited.audit.failOn, minPages: audited.settings.minPages },
    ),
    eachPage: () => pages.each({ outcomes: true }),
    linksTo: ({ id }) => ({
      total: inlinks.countOf(id),
      first: inlinks.sourcesOf(id, LINKS_SHOWN).map(({ url }) => url),
    }),
    sourceOf: audited.sourceOf,
    sitemap: sitemapStandingOf(audited),
    isInSitemap: (page) => (audited.audit ? audited.sitemap?.urls.has(page.url) === true : page.listed),
    faultOf: (finding) => faults.get(finding) as Fault,
    hiddenFaults,
  };
}

function sitemapStandingOf({ audit, sitemap }: Audited): SitemapStanding {
  if (!audit) return 'written';
  if (sitemap?.isWhole) return 'read';
  if (sitemap?.urls.size()) return 'partly-read';
  return sitemap?.missing.length && sitemap.faults.length === 0 ? 'missing' : 'unread';
}

function mostVisitedFirst(a: Finding, b: Finding): number {
  return (b.traffic ?? 0) - (a.traffic ?? 0) || Number(a.url > b.url) - Number(a.url < b.url);
}

/** The share of the traffic that goes to an address with an error, or is redirected to one. */
function shareWithErrors(traffic: ReadonlyMap<string, number>, paths: UrlSet, { site, redirects }: Audited): number {
  let [all, atRisk] = [0, 0];
  for (const [path, visits] of traffic) {
    all += visits;
    if (redirects.routeFrom(site.origin + path).urls.some((url) => site.has(url) && paths.has(pathOf(url))))
      atRisk += visits;
  }
  return all && atRisk / all;
}
