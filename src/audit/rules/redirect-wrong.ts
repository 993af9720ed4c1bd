import type { PlannedRedirect } from '../../redirects/map.ts';
import { type Audited, isKnownUnlisted, reasonAndDetail, wasRequested } from '../audited.ts';
import type { Fault, Rule } from '../rule.ts';

function problemOf({ here, to }: PlannedRedirect, { pages, redirects }: Audited): string | undefined {
  const { urls, isLoop } = redirects.routeFrom(here);
  const end = urls.at(-1) as string;
  const page = pages.byUrl(end);
  const should = `It should lead to ${to}, but`;
  if (isLoop) return `${should} its redirects go round in a circle.`;
  if (urls.includes(to)) {
    // A map may well name a sign-in page or a download, and staging may be noindex throughout.
    const isThere =
      !isKnownUnlisted(page) || !['http-error', 'unreachable', 'soft-404', 'redirect'].includes(page.reason ?? '');
    return isThere ? undefined : `It leads to ${end}, which is left out (${reasonAndDetail(page)}).`;
  }
  if (page && !wasRequested(page)) return undefined;
  if (urls.length > 1) return `${should} redirects to ${end}`;
  return page && !page.listed ? `${should} is left out (${reasonAndDetail(page)}).` : `${should} answers 200 itself.`;
}

export const redirectWrong: Rule = {
  name: 'redirect-wrong',
  title: 'Redirects that lead to the wrong place',
  severity: 'error',
  means: 'An old address in the map of redirects does not lead to its new one, or the new one is broken.',
  matters: "The old page's visitors and ranking go to the wrong page, or to none.",
  fix: "Correct the server's rule, or the row of the map. An earlier, wider rule often wins.",
  needs: ['redirectMap'],
  covers: ['bad-list-entry'],
  *find(audited): Generator<Fault> {
    for (const planned of audited.redirectMap ?? []) {
      const message = problemOf(planned, audited);
      if (message) yield { url: planned.url, message };
    }
  },
};
