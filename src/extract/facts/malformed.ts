import { messageOf } from '../../core/errors.ts';
import { shorten } from '../../core/text.ts';
import type { Fact } from '../fact.ts';
import { MAX_JSON_LD_CHARACTERS } from '../json-ld.ts';
import { query, sourceTextIn } from '../query.ts';

const JSON_LD = query('script[type*="ld+json" i]', { keepsText: true });
/** Templates wrap a script in a comment or CDATA, and engines look past that. */
const OPENING = /^(?:<!--|(?:\/\/|\/\*)? ?<!\[CDATA\[(?: ?\*\/)?)/;
const CLOSING = /(?:(?:\/\/ ?)?-->|(?:\/\/|\/\*)? ?\]\]>(?: ?\*\/)?)$/;

/** Why the first block of JSON-LD that is not JSON cannot be parsed. */
export const malformed: Fact<string> = {
  name: 'malformed',
  queries: [JSON_LD],
  read({ select }) {
    for (const script of select(JSON_LD)) {
      const json = sourceTextIn(script).trim().replace(OPENING, '').replace(CLOSING, '');
      try {
        if (json.trim() !== '' && json.length <= MAX_JSON_LD_CHARACTERS) JSON.parse(json);
      } catch (error) {
        return shorten(messageOf(error).replace(/\s+/g, ' '), 200);
      }
    }
    return undefined;
  },
};
