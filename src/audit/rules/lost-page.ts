import type { Page, Reason } from '../../core/model.ts';
import { isDenied } from '../../core/outcome.ts';
import { describeFailure } from '../../core/verdict-text.ts';
import type { Harm } from '../../store/alerts.ts';
import { isDocument } from '../../visit/media-type.ts';
import { isBroken, reasonAndDetail } from '../audited.ts';
import { movesOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';
import type { AlertRule, PresentCause, Standing, Watched } from '../watch.ts';
import { departureOf } from '../watch.ts';

export const lostPage: Rule & AlertRule = {
  name: 'lost-page',
  title: 'Pages that are lost',
  severity: 'error',
  means:
    'Production lists this page, and here it is neither listed nor redirected to a listed page. Or a document or a redirect of production is gone.',
  matters: 'A page that search engines cannot find loses its visitors and its ranking.',
  fix: 'Restore the page, or redirect its URL to the one that replaces it.',
  hint: '--suggest-redirects proposes targets.',
  needs: ['compare', 'listed'],
  covers: ['redirect-wrong', 'canonical-to-one', 'canonical-elsewhere', 'redirect-chain', 'bad-list-entry'],
  *find(audited): Generator<Fault> {
    for (const { url, route, page, fate, kind } of movesOf(audited, 'all')) {
      // If a redirect still leads to a page of production, only that page is reported.
      const isReportedAtTarget =
        kind === 'redirect' && route.length > 1 && audited.production?.has(route.at(-1) as string);
      if (kind === 'document' && fate === 'sent-home')
        yield { url, message: 'Here this document redirects to the home page.' };
      if (kind ? !isBroken(page) || isReportedAtTarget : fate !== 'lost') continue;
      const end = page ? `is left out (${reasonAndDetail(page)})` : 'is on another site';
      yield {
        url,
        message: route.length > 1 ? `Here it redirects to ${route.at(-1)}, which ${end}.` : `Here it ${end}.`,
      };
    }
  },
  watch: {
    headline: 'Pages can no longer be found by search engines',
    ofPage({ page }, run) {
      const loss = presentLossOf(page, run);
      return loss && run.isLinked(page) ? loss : undefined;
    },
    reviewIn: reviewOfLostPages,
  },
};

function presentLossOf(page: Page, run: Watched): PresentCause | undefined {
  const cause = page.reason === 'redirect' || page.verdict.isReplaced ? lossByMove(page, run) : lossOf(page);
  const status = page.reason === 'http-error' ? page.verdict.failure?.status : undefined;
  return cause ? { cause, status } : undefined;
}

/** For a page that fails, or that redirects to one that does. */
function presentFailureOf(page: Page, run: Watched): PresentCause | undefined {
  const { failure, isReplaced } = page.verdict;
  if (failure && !isReplaced) {
    const isHttpError = failure.status >= 400 && failure.detail === undefined;
    return { cause: describeFailure(failure), status: isHttpError ? failure.status : undefined };
  }
  const atEnd = page.reason === 'redirect' ? run.fateOf(page).page?.verdict.failure : undefined;
  return atEnd && { cause: `redirected to a page that fails: ${describeFailure(atEnd)}` };
}

/** A page that was lost or failed stays so while a link leads to it and it is lost or fails, whatever the first cause was. */
export function reviewOfLostPages(run: Watched): (harm: Harm) => Standing {
  return ({ url }) => {
    const page = run.pageAt(url);
    const departure = departureOf(page, run);
    if (departure || !page) return departure ?? 'unlinked';
    const cause = presentLossOf(page, run) ?? presentFailureOf(page, run);
    if (cause) return cause;
    if (page.reason === 'too-large') return { cause: 'too large to be checked' };
    if (page.verdict.target !== undefined) return 'moved';
    return page.listed ? 'fixed' : 'left-out';
  };
}

const LOSSES: Partial<Record<Reason, string>> = {
  noindex: 'marked as not to be indexed (noindex)',
  robots: 'barred by robots.txt',
  canonical: 'naming another page as the original (canonical)',
  'soft-404': 'showing the "not found" page (soft 404)',
};

/** Undefined for a page that fails or denies access, which `server-error` reports. */
function lossOf(page: Page): string | undefined {
  const { reason, status } = page;
  if (reason === 'not-html') return isDocument(page) ? undefined : 'no longer a web page';
  if (reason !== 'http-error' || isDenied(page.verdict.failure)) return LOSSES[reason as Reason];
  return `${status === 404 || status === 410 ? 'not found' : 'refused'} (${status})`;
}

/** A redirect to a listed page, or to another site, is a move and no loss. */
function lossByMove(page: Page, run: Watched): string | undefined {
  if (page.listed && page.verdict.target === undefined) return 'replaced by one and the same page as many others';
  const { fate, page: end } = run.fateOf(page);
  if (fate === 'sent-home') return 'redirected to the home page';
  if (end?.reason === 'redirect') return 'redirected in a loop';
  if ((end?.verdict.minor ?? end?.reason) === 'sign-in') return 'redirected to a sign-in page';
  // The new address may name yet another as its canonical, which is still a move.
  const loss = end && end.reason !== 'canonical' && lossOf(end);
  return loss ? `redirected to a page that is ${loss}` : undefined;
}
