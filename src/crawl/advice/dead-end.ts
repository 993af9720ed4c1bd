import type { Reason } from '../../core/model.ts';
import { count } from '../../core/text.ts';
import { explain, needsJavaScript } from '../../trust/explain.ts';
import type { Advice } from './situation.ts';

/** For a crawl that got no further than its start page. */
export const deadEndAdvice: Advice = ({ crawled, listed, leftOut }) => {
  const { page: start, links } = crawled.startPage();
  if (listed !== 1 || !start.listed || needsJavaScript(start, links)) return undefined;
  const warning = (cause: string): string => `Only the start page is listed. ${cause}`;
  const { says, elsewhere, hasHashRoutes } = start.outcome?.content ?? {};
  if (says === 'challenge') return warning(explain(start));
  if (hasHashRoutes)
    return warning(
      'Its links are #/ routes, which search engines take for one URL. Give each page a real path, as with the history mode of its router.',
    );
  if (links === 0) {
    if (!elsewhere) return warning('It has no links. Pass --seeds to add starting points.');
    const cause = `Its links lead to ${elsewhere}. If that is this site's public address, pass --public-url ${elsewhere}.`;
    return { message: warning(cause), options: { publicUrl: elsewhere } };
  }
  const [reason, n] =
    Object.entries(leftOut).sort((a, b) => Number(a[0] === 'redirect') - Number(b[0] === 'redirect'))[0] ?? [];
  if (!reason || !n || reason === 'max-depth' || reason === 'max-pages') return undefined;
  const [example] = crawled.pages.each({ reason: reason as Reason, outcomes: true });
  if (example?.verdict.target === start.url && reason === 'redirect') return undefined;
  return example && warning(`It leads to ${count(n, 'URL')} left out as ${reason}: ${explain(example)}`);
};
