import { quote } from '../../core/text.ts';
import { factIn } from '../../extract/fact.ts';
import { anchors, anchorTest } from '../../extract/facts/anchors.ts';
import { fragments } from '../../extract/facts/fragments.ts';
import { valuesOf } from '../../store/facts.ts';
import { MAX_ADDRESSES_OF_A_RULE } from '../mentions.ts';
import type { Fault, Rule } from '../rule.ts';

const PAGES_REMEMBERED = 2000;

export const brokenFragment: Rule = {
  name: 'broken-fragment',
  title: 'Links to a missing part of a page',
  severity: 'warning',
  means:
    'A link names a fragment that its page does not have. #, #top, routes such as #/cart and text fragments do not count.',
  matters: 'The visitor lands at the top of the page, not at the part that the link promised.',
  fix: 'Correct the fragment, or give the heading that id.',
  hint: 'If a script adds the id, audit with --render always.',
  fixedOn: 'foundOn',
  needs: ['audit'],
  facts: [fragments, anchors],
  *find({ pages, redirects, mentions }): Generator<Fault> {
    const tests = new Map<string, (fragment: string) => boolean>();
    const testFor = (url: string): ((fragment: string) => boolean) => {
      const page = pages.byUrl(url);
      // A page that was not read to its end, or stands for a missing one, says nothing about its fragments.
      const content = page?.reason === 'soft-404' || page?.outcome?.content?.isCut ? undefined : page?.outcome?.content;
      const hashes = factIn(content, anchors);
      const test = hashes === undefined ? () => true : anchorTest(hashes);
      if (tests.size >= PAGES_REMEMBERED) tests.clear();
      tests.set(url, test);
      return test;
    };
    const faults = new Map<string, Fault & { foundOn: string[] }>();
    for (const { url: source, value } of valuesOf(pages, fragments, 'seen')) {
      mentions.unreadFragments += value.unread ?? 0;
      for (const [target, names] of value.links) {
        const { urls } = redirects.routeFrom(target);
        if (urls.slice(0, -1).some((url) => pages.byUrl(url)?.outcome?.hasFragment)) continue;
        const end = urls.at(-1) as string;
        const has = tests.get(end) ?? testFor(end);
        for (const name of names.filter((fragment) => !has(fragment))) {
          const url = new URL(`#${name}`, target).href;
          if (faults.size === MAX_ADDRESSES_OF_A_RULE && !faults.has(url)) {
            mentions.unlisted++;
            continue;
          }
          const message = `${end === target ? 'The page' : `It redirects to ${end}, which`} has no element with the id ${quote(name)}.`;
          const fault = faults.get(url) ?? { url, message, foundOn: [] };
          if (fault.foundOn.at(-1) !== source) fault.foundOn.push(source);
          faults.set(url, fault);
        }
      }
    }
    yield* faults.values();
  },
};
