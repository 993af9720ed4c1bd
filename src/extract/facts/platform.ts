import type { MinorKind } from '../../core/outcome.ts';
import type { Fact } from '../fact.ts';
import { type Query, query } from '../query.ts';

/** Markup that identifies the pages that a platform leaves out of its own sitemap. Rules for platforms belong in this table only. */
const MARKS: readonly { platform: string; kind: MinorKind; mark: Query }[] = [
  { platform: 'WordPress', kind: 'attachment', mark: query('body[class~=attachment][class*=attachmentid]') },
];

export const platformMark: Fact<MinorKind> = {
  name: 'platform',
  queries: MARKS.map(({ mark }) => mark),
  read: ({ select }) => MARKS.find(({ mark }) => select(mark).length > 0)?.kind,
};
