import { needsJavaScript } from '../result/explain.ts';
import { count } from '../text.ts';
import type { Advice, Suggester } from './advice.ts';

export const scriptedLinksAdvice: Advice = ({ crawled }) => {
  const { page, links } = crawled.startPage();
  if (!needsJavaScript(page, links)) return undefined;
  return {
    code: 'needs-javascript',
    message: `${page.url} has scripts but no links to the site. If JavaScript adds them, pass --render always or --render auto.`,
    options: { render: 'always' },
  };
};

export const renderSuggester: Suggester = (trial) => {
  const options = scriptedLinksAdvice(trial)?.options;
  return (
    options && {
      options,
      reason: `without a browser the start page has no links, and ${count(trial.listed, 'URL')} could be listed`,
    }
  );
};
