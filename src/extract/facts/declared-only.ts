import { type Fact, unlessEmpty } from '../fact.ts';
import { directives } from './directives.ts';
import { addressInLink, LINK } from './links.ts';

/** The canonicals and alternates on the site that no visitor can click on. A page's stored links have them among the others. */
export const declaredOnly: Fact<readonly string[]> = {
  name: 'declared-only',
  queries: [],
  read(page) {
    const { site, select, resolve } = page;
    const { canonicals = [], alternates = [] } = directives.read(page) ?? {};
    const named = [...canonicals, ...alternates.map(({ href }) => href)];
    const declared = new Set(named.filter((url) => url !== page.url && site.has(url)));
    for (const link of declared.size > 0 ? select(LINK) : []) declared.delete(resolve(addressInLink(link)) ?? '');
    return unlessEmpty([...declared]);
  },
};
