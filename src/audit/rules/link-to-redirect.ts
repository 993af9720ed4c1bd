import type { Fault, Rule } from '../rule.ts';
import { chainFrom } from './redirect-chain.ts';

export const linkToRedirect: Rule = {
  name: 'link-to-redirect',
  title: 'Links to redirects',
  severity: 'warning',
  means: 'Pages link to a URL that redirects to a listed page. The start URL does not count.',
  matters: 'Every visitor and crawler makes a request more.',
  fix: 'Link to the final URL.',
  fixedOn: 'foundOn',
  needs: ['listed'],
  *find({ pages, redirects, entrance, linksTo }): Generator<Fault> {
    for (const page of pages.each({ reason: 'redirect' })) {
      const end = redirects.routeFrom(page.url).urls.at(-1) as string;
      if (entrance.includes(page.url) || chainFrom(page.url, redirects) || !pages.byUrl(end)?.listed) continue;
      const foundOn = redirects.hopsFrom(page.url) > 0 ? linksTo(page) : [];
      if (foundOn.length > 0) yield { url: page.url, message: `It redirects to ${end}`, foundOn };
    }
  },
};
