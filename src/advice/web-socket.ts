import type { Advice } from './advice.ts';

/** For an app that gets its links over a WebSocket, which the browser of `--render` cannot open. */
export const webSocketAdvice: Advice = ({ crawled, listed, leftOut }) => {
  const { page } = crawled.startPage();
  const isLimited = leftOut['max-depth'] || leftOut['max-pages'];
  if (listed > 1 || isLimited || !page.outcome?.content?.triesWebSocket) return undefined;
  return {
    code: 'render-incomplete',
    message: `${page.url} opens a WebSocket, which does not work under --render. If its links come from there, that is why no other URL is listed. Have the server render its links, or give a list of its URLs to "sitemapsmith build".`,
  };
};
