import { shorten } from '../../core/text.ts';
import type { Fact } from '../fact.ts';
import { query } from '../query.ts';

const DESCRIPTION = query('meta[name=description i]');

export const description: Fact<string> = {
  name: 'description',
  queries: [DESCRIPTION],
  read: ({ select }) =>
    select(DESCRIPTION)
      .map(({ attribs }) => shorten(attribs.content?.replace(/\s+/g, ' ').trim() ?? '', 500))
      .find(Boolean),
};
