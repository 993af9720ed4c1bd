import { hash } from 'node:crypto';
import type { Fact } from '../fact.ts';
import { query, sourceTextIn } from '../query.ts';

const SCRIPT = query('script:not([type*=json i], [type*=template i])', { keepsText: true });
const HANDLER = query('[onload], [onerror]');
const STRING_OR_NUMBER = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\d+/g;

/** A hash of the page's scripts, without the strings and numbers that differ from page to page. Undefined if it runs none. */
export const scripts: Fact<string> = {
  name: 'scripts',
  queries: [SCRIPT, HANDLER],
  read({ select }) {
    const found = new Set([
      ...select(HANDLER).map(({ attribs }) => attribs.onload ?? attribs.onerror),
      ...select(SCRIPT).flatMap((script) => [
        script.attribs.src?.split('/').at(-1),
        sourceTextIn(script).slice(0, 2000).replace(STRING_OR_NUMBER, '').slice(0, 300),
      ]),
    ]);
    return found.size > 0 ? hash('sha1', [...found].join('\n'), 'base64') : undefined;
  },
};
