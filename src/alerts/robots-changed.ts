import type { AlertRule } from '../audit/watch.ts';
import { shorten, some } from '../core/text.ts';
import { ruleLinesOf } from '../url/robots.ts';

const LINES_SHOWN = 10;

/** Only an alert: a staging host's robots.txt is meant to differ from production's. */
export const robotsChanged: AlertRule = {
  name: 'robots-changed',
  severity: 'warning',
  matters: 'One line in this file can keep search engines from a whole section.',
  watch: {
    headline: 'The rules for search engines in robots.txt have changed',
    *ofSite({ site, robots, robotsBefore, readsRobots }) {
      if (!readsRobots || !robotsBefore) return;
      const [before, after] = [ruleLinesOf(robotsBefore.text), ruleLinesOf(robots.text)];
      const cause = [describeLines('added', after, before), describeLines('removed', before, after)].flat().join('; ');
      if (cause) yield { url: `${site.origin}/robots.txt`, cause, before: { rules: before } };
    },
    curedIn:
      ({ robots, readsRobots }) =>
      ({ before }) =>
        readsRobots && ruleLinesOf(robots.text).join('\n') === before?.rules?.join('\n'),
  },
};

function describeLines(verb: string, lines: readonly string[], without: readonly string[]): string[] {
  const others = new Set(without);
  const own = lines.filter((line) => !others.has(line)).map((line) => shorten(line, 200));
  return own.length > 0 ? [`${verb} ${some(own, LINES_SHOWN)}`] : [];
}
