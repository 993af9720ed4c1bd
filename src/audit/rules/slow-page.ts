import { listedSlowerThan } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

const MAX_RESPONSE_MS = 2000;

export const slowPage: Rule = {
  name: 'slow-page',
  title: 'Slow pages',
  severity: 'warning',
  means: 'A listed page took over 2 seconds to start its answer.',
  matters: 'Engines crawl less of a slow site, and visitors leave.',
  fix: 'Cache the page, or find its slow query. If it is slow only during the audit, lower --concurrency.',
  needs: ['server', 'listed'],
  *find({ pages }): Generator<Fault> {
    for (const { url, outcome } of listedSlowerThan(pages, MAX_RESPONSE_MS)) {
      yield { url, message: `It took ${((outcome?.responseMs ?? 0) / 1000).toFixed(1)}s to answer.` };
    }
  },
};
