import type { Fault, Rule } from '../rule.ts';

export const stagingIndexable: Rule = {
  name: 'staging-indexable',
  title: 'A test site that is open to search engines',
  titleIfPassed: 'The test site is closed to search engines',
  severity: 'warning',
  means: 'The staging host asks for no password and has no blanket noindex.',
  matters: 'Engines may index it beside the real site. robots.txt alone does not prevent that.',
  fix: 'Put the host behind a password, or send X-Robots-Tag: noindex.',
  hint: 'With that header, audit with --ignore-noindex header.',
  needs: ['audit', 'staging'],
  *find({ isStagingOpen, startPage, site }): Generator<Fault> {
    if (isStagingOpen) yield { url: startPage.url, message: `Anyone can read and index ${site.crawledOrigin}.` };
  },
};
