import { shorten } from '../../core/text.ts';
import type { Fact } from '../fact.ts';
import { query, textIn } from '../query.ts';

const H1 = query('h1', { keepsText: true });
const LOGO = query('h1 img[alt]');
const NEEDS_ALT = query(
  'img:not([alt], [aria-label], [aria-labelledby], [aria-hidden=true], [role=presentation], [role=none], [width="1"][height="1"])',
);

export interface Outline {
  readonly h1: string | undefined;
  /** How many images have no `alt`, and the first of them. */
  readonly withoutAlt: { readonly images: number; readonly first: string } | undefined;
}

/** A page's heading, length and images, for the audit's advice on content. */
export const outline: Fact<Outline> = {
  name: 'outline',
  queries: [H1, LOGO, NEEDS_ALT],
  read({ select }) {
    const firstOf = (texts: readonly (string | undefined)[]): string | undefined =>
      texts.map((text) => shorten(text?.replace(/\s+/g, ' ').trim() ?? '', 500)).find(Boolean);
    const bare = select(NEEDS_ALT).map(({ attribs }) => attribs['data-src'] ?? attribs.src);
    return {
      h1: firstOf([...select(H1).slice(0, 10).map(textIn), ...select(LOGO).map(({ attribs }) => attribs.alt)]),
      withoutAlt: bare.length > 0 ? { images: bare.length, first: shorten(firstOf(bare) ?? '', 200) } : undefined,
    };
  },
};
