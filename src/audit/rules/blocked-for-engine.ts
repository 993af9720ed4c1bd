import { CRAWLERS } from '../../crawl/judge/directives.ts';
import { barringRule, describeRule, readRobots } from '../../url/robots.ts';
import type { Fault, Rule } from '../rule.ts';

export const blockedForEngine: Rule = {
  name: 'blocked-for-engine',
  severity: 'error',
  means: "The page would be listed, but robots.txt bars the --engine's own crawler from it.",
  matters: 'The engine cannot read the page, whatever the sitemap says.',
  fix: "Remove the rule from that crawler's group, or leave the page out with --exclude.",
  needs: ['robots', 'listed'],
  *find({ pages, robots, engine }): Generator<Fault> {
    const [crawler] = CRAWLERS[engine];
    const { rules } = readRobots(robots.text, crawler);
    const barredBy = barringRule(rules);
    for (const { url } of rules.length > 0 ? pages.each({ reason: null }) : []) {
      const rule = barredBy(robots.pathOf(url));
      if (rule) yield { url, message: `${crawler} is barred by ${describeRule(rule)}` };
    }
  },
};
