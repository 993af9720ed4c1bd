import type { Failure } from '../../core/outcome.ts';
import { resources } from '../../extract/facts/resources.ts';
import { isTurnedAway, saysOf } from '../inputs/answers.ts';
import type { Fault, Rule } from '../rule.ts';

export const couldNotCheck: Rule = {
  name: 'could-not-check',
  title: 'Addresses that could not be checked',
  titleIfPassed: 'No request was turned away',
  severity: 'warning',
  means: 'A bot challenge or a rate limit answered in place of a URL.',
  matters: 'The URL may be fine or broken, and what it links to was not seen. Engines may be turned away too.',
  fix: "Let the audit through the site's protection, or run it more slowly.",
  hint: 'Send a secret --header that the site knows, or lower --rate.',
  needs: ['server'],
  isAboutOnePage: true,
  *find({ pages, mentions, resources: answers, foundInto }): Generator<Fault> {
    for (const page of pages.failed()) {
      const { failure } = page.verdict;
      if (isTurnedAway(failure))
        yield { url: page.url, message: `It ${saysOf(failure as Failure)}.`, ...foundInto(page) };
    }
    if (!answers?.has('turned-away')) return;
    const problemOf = (url: string): string | undefined => {
      const end = answers.endOf(url);
      return end.kind === 'turned-away' && !pages.byUrl(url)?.outcome ? `${end.it} ${end.says}.` : undefined;
    };
    for (const [url, { foundOn }] of mentions.of(resources, ([, resource]) => problemOf(resource) && resource))
      yield { url, message: problemOf(url) as string, foundOn };
  },
};
