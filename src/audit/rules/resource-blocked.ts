import { describeRule } from '../../core/verdict-text.ts';
import { CRAWLERS } from '../../crawl/judge/directives.ts';
import { type PageResource, resources } from '../../extract/facts/resources.ts';
import { barringRule, type RobotsRule, readRobots } from '../../url/robots.ts';
import type { Fault, Rule } from '../rule.ts';

export const resourceBlocked: Rule = {
  name: 'resource-blocked',
  title: 'Files that search engines may not load',
  titleIfPassed: 'Search engines may load the scripts and styles',
  severity: 'warning',
  means: "robots.txt bars the search engine's own crawler from a script or stylesheet that a page loads.",
  matters: 'The engine renders the page without it, and may miss its content or take it for unfit for phones.',
  fix: 'Add an Allow line for the file, or narrow the Disallow line.',
  fixedOn: 'foundOn',
  needs: ['audit', 'robots', 'listed'],
  facts: [resources],
  *find({ mentions, robots, engine }): Generator<Fault> {
    const [crawler] = CRAWLERS[engine];
    const { rules } = readRobots(robots.text, crawler);
    if (rules.length === 0) return;
    const barredBy = barringRule(rules);
    const ruleFor = ([kind, url]: PageResource): RobotsRule | undefined =>
      // Cloudflare adds scripts there that no page needs, and advises barring the folder.
      (kind === 'script' || kind === 'stylesheet') && !url.includes('/cdn-cgi/')
        ? barredBy(robots.pathOf(url))
        : undefined;
    for (const [url, { item, foundOn }] of mentions.of(resources, (resource) => ruleFor(resource) && resource[1]))
      yield {
        url,
        message: `${crawler} is barred from this ${item[0]} by ${describeRule(ruleFor(item) as RobotsRule)}`,
        foundOn,
      };
  },
};
