import { explain } from '../../trust/explain.ts';
import type { Fault, Rule } from '../rule.ts';

export const siteBlocked: Rule = {
  name: 'site-blocked',
  title: 'No page can be indexed',
  titleIfPassed: 'The site is open to search engines',
  severity: 'error',
  means: 'No page of the site can be indexed.',
  matters: 'A site that goes live like this drops out of search results.',
  fix: 'Remove the blanket noindex or the robots.txt rule.',
  hint: 'To audit a staging host as it will be in production, pass --ignore-noindex or --robots-file.',
  *find({ listed, startPage }): Generator<Fault> {
    if (listed === 0) yield { url: startPage.url, message: explain(startPage) };
  },
};
