import { pageReader } from '../extract/page.ts';
import type { Fetch } from './fetch.ts';
import { fetchingVisit } from './fetching.ts';
import type { Visitor, VisitPlan } from './plan.ts';

export interface Machine {
  readonly browser: string | undefined;
  readonly userAgent: string;
}

/** Visits from this process. */
export async function localVisitor(fetch: Fetch, plan: VisitPlan, _machine: Machine): Promise<Visitor> {
  return { visit: fetchingVisit(fetch, plan, pageReader(plan.read)), close: async () => {} };
}
