import { isBlocked } from '../outcome.ts';
import type { Advice } from './advice.ts';
import { couldNotBeRead, failedPages } from './failed-pages.ts';

export const unreachableAdvice: Advice = ({ crawled }) => {
  const unread = failedPages(crawled, ({ listed }, failure) => !listed && !isBlocked(failure));
  const next = 'If the server is strained, lower --rate or raise --retries.';
  return unread && { code: 'unreachable', message: `${couldNotBeRead(unread)} ${next}` };
};
