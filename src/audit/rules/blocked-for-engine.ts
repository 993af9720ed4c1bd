import type { SearchEngine } from '../../core/model.ts';
import { describeRule } from '../../core/verdict-text.ts';
import { CRAWLERS } from '../../crawl/judge/directives.ts';
import type { RobotsRule } from '../../url/robots.ts';
import { barringRule, readRobots } from '../../url/robots.ts';
import type { Audited } from '../audited.ts';
import type { Fault, Rule } from '../rule.ts';
import { type AlertRule, departureOf, isDeleted } from '../watch.ts';

export const blockedForEngine: Rule & AlertRule = {
  name: 'blocked-for-engine',
  title: 'Pages that the search engine may not read',
  titleIfPassed: 'The search engine may read the pages',
  severity: 'error',
  means: "The page would be listed, but robots.txt bars the search engine's own crawler from it.",
  matters: 'The engine cannot read the page, whatever the sitemap says.',
  fix: "Remove the rule from that crawler's group, or mark the page noindex if it should not be found.",
  needs: ['robots', 'listed'],
  isAboutOnePage: true,
  *find(audited): Generator<Fault> {
    for (const { url, cause } of barredPages(audited)) yield { url, message: cause };
  },
  watch: {
    headline: 'The search engine is barred from pages',
    ofPage({ page }, run) {
      const end = page.reason === 'redirect' ? run.fateOf(page).page : undefined;
      const barredBy = end?.listed ? barringTest(run.robots.text, run.engine) : undefined;
      const rule = end && !barredBy?.(run.robots.pathOf(page.url)) && barredBy?.(run.robots.pathOf(end.url));
      return rule
        ? { cause: `moved to where ${CRAWLERS[run.engine][0]} is barred by ${describeRule(rule)}` }
        : undefined;
    },
    *ofSite(run) {
      const { robots, robotsBefore: before, engine } = run;
      if (before?.engine === engine && before.text === robots.text) return;
      const wasBarred = barringTest(before?.engine === engine ? before.text : '', engine);
      for (const found of barredPages(run))
        if (run.wasListed(found.url) && !wasBarred(robots.pathOf(found.url))) yield found;
    },
    reviewIn(run) {
      const barredBy = barringTest(run.robots.text, run.engine);
      return (harm) => {
        const page = run.pageAt(harm.url);
        const departure = departureOf(page, run);
        if (departure || !page) return departure ?? 'unlinked';
        if (isDeleted(page)) return 'deleted';
        if (!run.readsRobots) return harm;
        const isMoved = page.reason === 'redirect';
        const end = isMoved ? run.fateOf(page).page : page;
        const rule = end && barredBy(run.robots.pathOf(end.url));
        if (!rule) return isMoved ? 'moved' : 'fixed';
        return {
          cause: `${isMoved ? 'moved to where ' : ''}${CRAWLERS[run.engine][0]} is barred by ${describeRule(rule)}`,
        };
      };
    },
  },
};

function barringTest(text: string, engine: SearchEngine): (path: string) => RobotsRule | undefined {
  return barringRule(readRobots(text, CRAWLERS[engine][0]).rules);
}

function* barredPages({
  pages,
  robots,
  engine,
}: Pick<Audited, 'pages' | 'robots' | 'engine'>): Generator<{ url: string; cause: string }> {
  const [crawler] = CRAWLERS[engine];
  const { rules } = readRobots(robots.text, crawler);
  const barredBy = barringRule(rules);
  // A listed page has passed the rules for this crawler, so only other rules can bar it.
  if (rules.length === 0 || JSON.stringify(rules) === JSON.stringify(robots.rules)) return;
  for (const url of pages.listedUrls()) {
    const rule = barredBy(robots.pathOf(url));
    if (rule) yield { url, cause: `${crawler} is barred by ${describeRule(rule)}` };
  }
}
