import type { Redirects } from '../redirects.ts';
import type { Fault, Rule } from '../rule.ts';

/** The chain that starts at this URL. One that only passes through it does not count. */
export function chainFrom(url: string, redirects: Redirects): readonly string[] | undefined {
  const { urls, isLoop } = redirects.routeFrom(url);
  return redirects.hopsFrom(url) > 1 && !isLoop && !redirects.isTarget(url) ? urls : undefined;
}

export const redirectChain: Rule = {
  name: 'redirect-chain',
  title: 'Chains of redirects',
  severity: 'warning',
  means: 'A URL takes two redirects or more to reach its page.',
  matters: 'Each hop costs time, and Google gives up after ten.',
  fix: 'Redirect straight to the last URL, and link to that.',
  isAboutOnePage: true,
  *find({ pages, redirects, linksTo }): Generator<Fault> {
    for (const page of pages.each({ reason: 'redirect' })) {
      const urls = chainFrom(page.url, redirects);
      if (urls)
        yield {
          url: page.url,
          message: `It takes ${urls.length - 1} redirects: ${urls.join(' → ')}`,
          foundOn: linksTo(page),
        };
    }
  },
};
