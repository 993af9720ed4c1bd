import { count } from '../text.ts';
import type { Advice } from './advice.ts';
import { failedPages } from './failed-pages.ts';

export const graceAdvice: Advice = ({ crawled }) => {
  const kept = failedPages(crawled, ({ listed, verdict }) => listed && !verdict.isReplaced);
  if (!kept) return undefined;
  return {
    code: 'grace',
    message: `${count(kept.total, 'listed page')} failed in this run, such as ${kept.first.url}. A page stays listed until its third run in a row like that.`,
  };
};
