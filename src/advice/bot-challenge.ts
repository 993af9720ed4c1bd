import { ADVICE_BY_CAUSE } from '../http/fetch.ts';
import { isBlocked } from '../outcome.ts';
import type { Advice } from './advice.ts';
import { couldNotBeRead, failedPages } from './failed-pages.ts';

export const botChallengeAdvice: Advice = ({ crawled }) => {
  const blocked = failedPages(crawled, (_, failure) => isBlocked(failure));
  return (
    blocked && {
      code: 'bot-challenge',
      message: `${couldNotBeRead(blocked)} ${ADVICE_BY_CAUSE[blocked.first.verdict.failure?.cause ?? 'challenge']}`,
    }
  );
};
