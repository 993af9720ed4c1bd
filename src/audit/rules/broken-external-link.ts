import { outlinks } from '../../extract/facts/outlinks.ts';
import type { Fault, Rule } from '../rule.ts';

export const brokenExternalLink: Rule = {
  name: 'broken-external-link',
  title: 'Broken links to other sites',
  severity: 'warning',
  means: 'A link to another site fails. A refusal of robots (401, 403, 429, 999 or a challenge) does not count.',
  matters: 'Visitors meet a dead end, and the page looks neglected.',
  fix: 'Correct or remove the link, or link to an archived copy.',
  fixedOn: 'foundOn',
  needs: ['external'],
  facts: [outlinks],
  *find({ mentions, external }): Generator<Fault> {
    // Redirects without an end do not count, since sites send a visitor without cookies round in a circle.
    const problemOf = (url: string): string | undefined => {
      const end = external?.endOf(url);
      return end?.kind === 'broken' ? `${end.it} ${end.says}.` : undefined;
    };
    for (const [url, { foundOn }] of mentions.of(outlinks, (link) => problemOf(link) && link))
      yield { url, message: problemOf(url) as string, foundOn };
  },
};
