import { hasPageWith } from '../store/facts.ts';
import { quote } from '../text.ts';
import type { Advice } from './advice.ts';

export const selectorUnmatchedAdvice: Advice = ({ crawled, listed, settings: { contentSelector } }) => {
  if (contentSelector === undefined || listed === 0 || hasPageWith(crawled.pages, 'selected')) return undefined;
  return {
    code: 'selector-unmatched',
    message: `--content-selector ${quote(contentSelector)} matches on no page, so the main text was guessed. Check it against a page's HTML as it is served.`,
  };
};
