import type { Outcome } from '../core/outcome.ts';
import type { CrawlContext } from './context.ts';
import { madeUpUrl } from './judge/soft-404.ts';
/** Asks for a page that cannot exist, to learn whether the site answers such requests with 200, or with 403 as a bucket does. */
export async function probe({
  root,
  site,
  gate,
  frontier,
  pacer,
  judge,
  entrance,
  siteSitemap,
  settings,
  call,
  progress,
}: CrawlContext): Promise<void> {
  const url = madeUpUrl(root);
  if ((frontier.queued === 0 && siteSitemap.records.length === 0) || gate(url)) return;
  const ask = (url: string): Promise<Outcome> =>
    pacer.visit(url, undefined, call.signal, Math.min(1, settings.retries));
  let answer = await ask(url);
  const { location } = answer;
  if (location && site.has(location) && !entrance.includes(location) && !gate(location)) {
    // Take the redirect's target for the "not found" page only if it says so. Unknown URLs may also redirect to a real
    // page, such as the sign-in page.
    const target = await ask(location);
    if (target.content?.says === 'missing') answer = target;
  }
  progress.madeUpDenial = answer.denial;
  judge.learnMissingPage(answer, entrance);
}
