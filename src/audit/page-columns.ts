import { canonicalsOf } from '../core/outcome.ts';
import { factIn } from '../extract/fact.ts';
import { outline } from '../extract/facts/outline.ts';
import type { PageColumns } from '../output/tables.ts';
import type { Audited } from './audited.ts';

/** What an audit adds to `--pages`. */
export function auditColumns({ inlinks, redirects }: Audited): PageColumns {
  return {
    title: ({ outcome }) => outcome?.content?.title,
    description: ({ outcome }) => outcome?.content?.description,
    h1: ({ outcome }) => factIn(outcome?.content, outline)?.h1,
    words: ({ outcome }) => outcome?.content?.words,
    inlinks: ({ id }) => inlinks.countOf(id),
    canonical: ({ outcome }) => outcome && canonicalsOf(outcome)[0],
    responseMs: ({ outcome }) => outcome?.responseMs,
    finalUrl: ({ url }) => redirects.routeFrom(url).urls.at(-1),
    hops: ({ url }) => redirects.routeFrom(url).urls.length - 1,
  };
}
