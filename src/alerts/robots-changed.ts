import type { AlertRule, Watched } from '../audit/watch.ts';
import { shorten, some } from '../core/text.ts';
import { CRAWLERS } from '../crawl/judge/directives.ts';
import { barringRule, PRODUCT_TOKEN, readRobots, ruleLinesOf } from '../url/robots.ts';

const LINES_SHOWN = 10;

/** Only an alert: a staging host's robots.txt is meant to differ from production's. */
export const robotsChanged: AlertRule = {
  name: 'robots-changed',
  severity: 'warning',
  matters: 'One line in this file can keep search engines from a whole section.',
  watch: {
    headline: 'The rules for search engines in robots.txt have changed',
    *ofSite(run) {
      const { site, robots, robotsBefore, readsRobots } = run;
      if (!readsRobots || !robotsBefore) return;
      const [before, after] = [ruleLinesOf(robotsBefore.text), ruleLinesOf(robots.text)];
      const cause = [describeLines('added', after, before), describeLines('removed', before, after)].flat().join('; ');
      if (!cause) return;
      const url = `${site.origin}/robots.txt`;
      const barringLines = newlyBarringLines(robotsBefore.text, run);
      if (barringLines.length === 0) yield { url, cause, isNews: true };
      else yield { url, cause, before: { robotsText: robotsBefore.text, barringLines } };
    },
    reviewIn: (run) => (harm) => {
      if (!run.readsRobots) return harm;
      const lines = newlyBarringLines(harm.before?.robotsText ?? '', run, harm.before?.barringLines);
      return lines.length === 0 ? 'fixed' : { cause: `pages are still barred by ${some(lines, LINES_SHOWN)}` };
    },
  },
};

/**
 * The lines that keep a search engine from a page of the sitemap, or from one that left it and is still linked, where the earlier
 * text did not. `among` narrows them to those of one edit, so that its alert is not held open by a later edit.
 */
function newlyBarringLines(textBefore: string, run: Watched, among?: readonly string[]): string[] {
  const lines = new Set<string>();
  for (const crawler of [PRODUCT_TOKEN, ...Object.values(CRAWLERS).map(([name]) => name)]) {
    const [before, after] = [readRobots(textBefore, crawler).rules, readRobots(run.robots.text, crawler).rules];
    if (after.length === 0) continue;
    const [wasBarred, barredBy] = [barringRule(before), barringRule(after)];
    for (const url of run.wantedUrls()) {
      const path = run.robots.pathOf(url);
      const rule = barredBy(path);
      if (rule && !wasBarred(path)) lines.add(`Disallow: ${shorten(rule.pattern, 200)}`);
    }
  }
  return [...lines].filter((line) => among?.includes(line) ?? true);
}

function describeLines(verb: string, lines: readonly string[], without: readonly string[]): string[] {
  const others = new Set(without);
  const own = lines.filter((line) => !others.has(line)).map((line) => shorten(line, 200));
  return own.length > 0 ? [`${verb} ${some(own, LINES_SHOWN)}`] : [];
}
