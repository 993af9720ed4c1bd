import { append } from '../../core/append.ts';
import { grouped } from '../../core/text.ts';
import { factIn } from '../../extract/fact.ts';
import { disowned } from '../../extract/facts/disowned.ts';
import { shareKept, sketch } from '../../extract/facts/sketch.ts';
import { isNumberedPageOf } from '../../url/paging.ts';
import type { Fault, Rule } from '../rule.ts';

const FEWEST_PAGES = 10;
const FEWEST_OWN_WORDS = 8;
/** A page of whose text the canonical has this much is a copy. */
const SHARE_OF_A_COPY = 0.5;

export const canonicalToOne: Rule = {
  name: 'canonical-to-one',
  title: 'Many pages that give way to one',
  titleIfPassed: 'No preferred address stands in for many pages',
  severity: 'error',
  means:
    'Ten or more pages with words of their own name one canonical. Copies and later pages of a listing do not count.',
  matters: 'Engines are asked to show one page in place of them all.',
  fix: 'Have each page name itself. A canonical that is set in a shared layout often does this.',
  facts: [sketch, disowned],
  covers: ['canonical-broken', 'canonical-elsewhere'],
  *find({ pages }): Generator<Fault> {
    const byTarget = new Map<string, string[]>();
    for (const { url, verdict } of pages.each({ reason: 'canonical' })) {
      const target = verdict.target as string;
      if (!isNumberedPageOf(url, target)) append(byTarget, target, url);
    }
    for (const [target, urls] of byTarget) {
      if (urls.length < FEWEST_PAGES) continue;
      const original = factIn(pages.byUrl(target)?.outcome?.content, sketch);
      const texts = new Set<string>();
      const own = urls.filter((url) => {
        const content = pages.byUrl(url)?.outcome?.content;
        const { hashes = [] } = factIn(content, disowned) ?? {};
        const isOwn =
          hashes.length >= FEWEST_OWN_WORDS && (shareKept(factIn(content, sketch), original) ?? 0) < SHARE_OF_A_COPY;
        return isOwn && texts.add(hashes.join());
      });
      const message = `It is one of ${grouped(own.length)} different pages whose canonical is ${target}`;
      if (texts.size >= FEWEST_PAGES) for (const url of own) yield { url, message };
    }
  },
};
