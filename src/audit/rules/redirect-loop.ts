import type { Page } from '../../core/model.ts';
import type { Fault, Rule } from '../rule.ts';

export const redirectLoop: Rule = {
  name: 'redirect-loop',
  title: 'Redirects that go round in a circle',
  severity: 'error',
  means: 'Redirects lead round in a circle.',
  matters: 'Nobody can reach the page.',
  fix: 'Remove one of the redirects. Two rules often disagree about a final slash or about letter case.',
  covers: ['bad-list-entry'],
  *find({ pages, redirects, foundInto }): Generator<Fault> {
    const reported = new Set<string>();
    // The way in that is nearest to the start stands for the whole loop.
    const entrances = [...pages.each({ reason: 'redirect' })].sort((a, b) => a.depth - b.depth || wayIn(a) - wayIn(b));
    for (const page of entrances) {
      const { urls, isLoop } = redirects.routeFrom(page.url);
      const closing = urls.at(-1) as string;
      if (!isLoop || reported.has(closing)) continue;
      for (const url of urls) reported.add(url);
      yield {
        url: page.url,
        message: `It loops: ${urls.join(' → ')}`,
        ...foundInto(pages.byUrl(closing) ?? page),
      };
    }

    function wayIn({ foundOn, depth }: Page): number {
      return foundOn !== null && pages.byUrl(foundOn)?.depth === depth ? 1 : 0;
    }
  },
};
