import { isDenied } from '../../core/outcome.ts';
import { describeFailure } from '../../core/verdict-text.ts';
import { isTurnedAway } from '../inputs/answers.ts';
import type { Fault, Rule } from '../rule.ts';
import type { AlertRule } from '../watch.ts';
import { reviewOfLostPages } from './lost-page.ts';

export const serverError: Rule & AlertRule = {
  name: 'server-error',
  title: 'Pages that fail',
  severity: 'error',
  means:
    'A linked URL answers with a server error, or not at all, or shows an error in place of its content once it is rendered.',
  matters: 'Engines crawl a failing site more slowly, and drop pages that keep failing.',
  fix: "Look for the URL in the server's log.",
  hint: 'If the errors come only under load, lower --concurrency.',
  covers: ['bad-list-entry'],
  *find({ pages, faultOfLinksInto }): Generator<Fault> {
    for (const page of pages.each({ reason: 'unreachable' })) {
      const message =
        page.status && !page.verdict.failure?.detail
          ? `It answers ${page.detail}.`
          : `It cannot be read: ${page.detail}.`;
      if (!isTurnedAway(page.verdict.failure)) yield* faultOfLinksInto(page, message);
    }
  },
  watch: {
    headline: 'Pages have begun to fail',
    ofPage({ page, before, isNewlyInDoubt }, run) {
      const end = page.reason === 'redirect' ? run.fateOf(page).page : undefined;
      if (end?.verdict.failure && !end.listed && (end.reason === 'unreachable' || isDenied(end.verdict.failure)))
        return { cause: `redirected to a page that fails: ${describeFailure(end.verdict.failure)}` };
      const { failure, isReplaced } = page.verdict;
      // If the previous run is only a sitemap, a failing page gets no grace and is left out at once.
      const isLeftOut = (page.reason === 'unreachable' || isDenied(failure)) && !page.listed && !before?.failedRuns;
      const isNew = isNewlyInDoubt ? !isReplaced : isLeftOut && run.isLinked(page);
      if (!failure || !isNew) return undefined;
      const isHttpError = failure.status >= 400 && failure.detail === undefined;
      return { cause: describeFailure(failure), status: isHttpError ? failure.status : undefined };
    },
    reviewIn: reviewOfLostPages,
  },
};
