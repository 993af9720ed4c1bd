import { grouped } from '../../core/text.ts';
import { listedSlowerThan } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

const MAX_RESPONSE_MS = 2000;

export const slowPage: Rule = {
  name: 'slow-page',
  title: 'Slow pages',
  severity: 'warning',
  means: 'A listed page took over 2 seconds to start its answer, not counting the time to connect.',
  matters: 'Engines crawl less of a slow site, and visitors leave.',
  fix: 'Cache the page, or find its slow query.',
  hint: 'If it is slow only during the audit, lower --concurrency.',
  needs: ['server', 'listed'],
  isAboutOnePage: true,
  *find({ pages, listed, root }): Generator<Fault> {
    const slow = Array.from(listedSlowerThan(pages, MAX_RESPONSE_MS), ({ url, outcome }) => ({
      url,
      ms: outcome?.responseMs ?? 0,
    }));
    const seconds = (ms = 0): string => `${(ms / 1000).toFixed(1)}s`;
    if (slow.length === 1 || slow.length * 2 <= listed) {
      for (const { url, ms } of slow) yield { url, message: `It took ${seconds(ms)} to answer.` };
      return;
    }
    const median = slow.map(({ ms }) => ms).sort((a, b) => a - b)[slow.length >> 1];
    const message = `The site is slow: ${grouped(slow.length)} of ${grouped(listed)} pages took about ${seconds(median)} to answer.`;
    yield { url: root, message, foundOn: slow.map(({ url }) => url).sort() };
  },
};
