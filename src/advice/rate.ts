import type { Setting, Suggester } from './advice.ts';

const MARGIN = 0.8;
const SLOWEST = 0.5;

export function rateSuggestion(answeredRate: number): Setting {
  const rate = Math.max(SLOWEST, Math.floor(answeredRate * MARGIN * 10) / 10);
  return {
    options: { rate },
    reason: `the site limited the crawl, and then answered ${answeredRate.toFixed(1)} requests a second`,
  };
}

export const rateSuggester: Suggester = ({ answeredRate }) =>
  answeredRate === undefined ? undefined : rateSuggestion(answeredRate);
