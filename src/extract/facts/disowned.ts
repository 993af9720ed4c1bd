import type { OwnWords } from '../../core/outcome.ts';
import type { Fact } from '../fact.ts';
import { directives } from './directives.ts';
import { ownWordsOf } from './own-words.ts';

/** The own words of a page that names another as its canonical. */
export const disowned: Fact<OwnWords> = {
  name: 'disowned',
  queries: [],
  read(page) {
    const isCanonical =
      directives.read(page)?.canonicals?.includes(page.url) ?? !page.served?.linkHeaders.join().includes('canonical');
    return isCanonical ? undefined : ownWordsOf(page);
  },
};
