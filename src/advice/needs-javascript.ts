import { needsJavaScript } from '../result/explain.ts';
import type { Advice } from './advice.ts';

export const scriptedLinksAdvice: Advice = ({ crawled }) => {
  const { page, links } = crawled.startPage();
  if (!needsJavaScript(page, links)) return undefined;
  return {
    code: 'needs-javascript',
    message: `${page.url} has scripts but no links to the site. If JavaScript adds them, pass --render always or --render auto.`,
  };
};
