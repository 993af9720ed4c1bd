import type { Element } from 'domhandler';
import { tidyEscapes } from '../../url/escapes.ts';
import { type Fact, unlessEmpty } from '../fact.ts';
import { query } from '../query.ts';

const TEXT_FIELD = query('form input[name]:is(:not([type]), [type=text i], [type=search i])');
const SOUNDS_LIKE_SEARCH = /search|such(?:e|begriff)|recherch|busca|busque|cerca|zoek|szukaj|поиск|搜索|検索|검색/i;
const SEARCH_FIELD_NAME = /^(?:[qsk]|wd|kw|query|keys|keywords?)$/i;
const MAX_FIELDS = 5;

/** For each search form that leads to the site: its address without a query, then `?` and the name of its text field. */
export const searchFields: Fact<readonly string[]> = {
  name: 'search-forms',
  queries: [TEXT_FIELD],
  read({ select, resolve, site, url }) {
    const fields = new Set<string>();
    for (const field of select(TEXT_FIELD)) {
      let form = field;
      while (form.name !== 'form') form = form.parent as Element;
      const { action, method = 'get', role, id, class: classes } = form.attribs;
      const { name = '', type, placeholder } = field.attribs;
      const isSearch =
        SEARCH_FIELD_NAME.test(name) ||
        SOUNDS_LIKE_SEARCH.test([type, name, placeholder, action, role, id, classes].join().slice(0, 1000));
      const address = isSearch && !/post|dialog/i.test(method) && (action?.trim() ? resolve(action) : url);
      if (address && site.has(address) && fields.size < MAX_FIELDS)
        fields.add(`${address.split('?', 1)[0]}?${tidyEscapes(name.slice(0, 100))}`);
    }
    return unlessEmpty([...fields]);
  },
};
