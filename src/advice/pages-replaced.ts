import { count } from '../text.ts';
import type { Advice } from './advice.ts';
import { failedPages } from './failed-pages.ts';

export const pagesReplacedAdvice: Advice = ({ crawled }) => {
  const replaced = failedPages(crawled, ({ verdict }) => verdict.isReplaced === true);
  if (!replaced) return undefined;
  const { total, first } = replaced;
  return {
    code: 'pages-replaced',
    message: `${count(total, 'listed page')} became one and the same thing, such as ${first.url}: ${first.verdict.failure?.detail}. They stay listed as they were until their third run in a row like that. If it is not meant, fix the site.`,
  };
};
