import { count } from '../text.ts';
import type { Advice } from './advice.ts';

export const incompleteAdvice: Advice = ({ leftOut: { 'max-pages': left } }) =>
  left
    ? {
        code: 'incomplete',
        message: `The crawl stopped at --max-pages, with ${count(left, 'known URL')} not requested.`,
      }
    : undefined;
