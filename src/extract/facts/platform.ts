import type { MinorKind } from '../../outcome.ts';
import type { Fact } from '../fact.ts';
import { type Query, query } from '../query.ts';

/** Markup that identifies the pages that a platform leaves out of its own sitemap. Rules for platforms belong in this table only. */
const MARKS: readonly { platform: string; kind: MinorKind; mark: Query }[] = [
  { platform: 'WordPress', kind: 'attachment', mark: query('body[class~=attachment][class*=attachmentid]') },
];

/** Markup of a password that locks one page of content, which the platform still lists. */
const LOCKS: readonly { platform: string; mark: Query }[] = [
  { platform: 'WordPress', mark: query('input[name=post_password]') },
];

/** A logo and a captcha. */
const MAX_IMAGES_OF_SIGN_IN = 2;

export const signInField: Fact<true> = {
  name: 'sign-in-field',
  queries: LOCKS.map(({ mark }) => mark),
  read: ({ main, select }) =>
    (main.hasPassword &&
      main.images.length <= MAX_IMAGES_OF_SIGN_IN &&
      !LOCKS.some(({ mark }) => select(mark).length > 0)) ||
    undefined,
};

export const platformMark: Fact<MinorKind> = {
  name: 'platform',
  queries: MARKS.map(({ mark }) => mark),
  read: ({ select }) => MARKS.find(({ mark }) => select(mark).length > 0)?.kind,
};
