import { explain } from '../result/explain.ts';
import type { Advice } from './advice.ts';

export const homeUnlistedAdvice: Advice = ({ crawled, listed }) => {
  const home = crawled.startPage().page;
  if (home.listed || listed === 0) return undefined;
  const [twin] = home.verdict.target ? crawled.pages.trail(home.verdict.target) : [];
  if (twin?.listed && twin.outcome?.content?.fingerprint === home.outcome?.content?.fingerprint) return undefined;
  return { code: 'home-unlisted', message: `The home page is not listed: ${explain(home)}` };
};
