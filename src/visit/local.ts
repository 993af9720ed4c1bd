import type { Warn } from '../core/warnings.ts';
import { pageReader } from '../extract/page.ts';
import type { Fetch } from '../http/fetch.ts';
import { fetchingVisit } from './http.ts';
import type { Visitor, VisitPlan } from './plan.ts';
import { threadedReader } from './threads.ts';

/** What belongs to the machine that visits, rather than to the crawl. */
interface Machine {
  readonly browser: string | undefined;
  readonly userAgent: string;
  readonly concurrency: number;
  readonly warn: Warn;
}

/** Visits from this process, in a browser where the plan asks for one. */
export async function localVisitor(fetch: Fetch, plan: VisitPlan, machine: Machine): Promise<Visitor> {
  if (plan.render === 'never') {
    const { read, close } = await threadedReader(plan.read, machine.concurrency);
    return { visit: fetchingVisit(fetch, plan, read), close };
  }
  const [{ openRenderer }, { autoReader }] = await Promise.all([
    import('./browser/render.ts'),
    import('./browser/auto.ts'),
  ]);
  const renderer = await openRenderer(fetch, plan, machine.browser, machine.userAgent);
  const readPlain = await pageReader({ ...plan.read, facts: [...plan.read.facts, 'scripts'] });
  const read = plan.render === 'auto' ? autoReader(readPlain, renderer.read, machine.warn) : renderer.read;
  return { visit: fetchingVisit(fetch, plan, read), close: renderer.close };
}
