// Asks for each image, script and stylesheet that the site's pages load from the site.

import { eachAtOnce } from '../../core/each-at-once.ts';
import { MAX_REDIRECT_HOPS } from '../../core/model.ts';
import type { Outcome } from '../../core/outcome.ts';
import type { CrawlJob } from '../../crawl/context.ts';
import type { Crawled } from '../../crawl/crawled.ts';
import { gateOf, Scope } from '../../crawl/gate.ts';
import { resources } from '../../extract/facts/resources.ts';
import type { Fetch } from '../../http/fetch.ts';
import { valuesOf } from '../../store/facts.ts';
import { UrlList } from '../../store/url-list.ts';
import { barringRule } from '../../url/robots.ts';
import { type Answer, Answers, answerOf, headersVisit } from './answers.ts';

/** How many URLs may wait for a retry while others go on. */
const MAX_WAITING = 50;

export async function checkResources(crawled: Crawled, { state, settings, call }: CrawlJob): Promise<Answers> {
  const { site, pages, robots, fetch, pacer } = crawled;
  const { 'http-error': clientErrors = 0, unreachable = 0 } = pages.counts().leftOut;
  const progress = { done: crawled.links.visits, errors: clientErrors + unreachable };
  const known = new UrlList(state.db, 'resources');
  pages.indexUrls();
  state.atomically(() => {
    for (const { value } of valuesOf(pages, resources, 'seen')) known.add(value.map(([, url]) => url));
  });
  const barredBy = barringRule(robots.rules);
  // A site keeps its images outside the folder that is audited, so the root is that of the host.
  const gate = gateOf({
    ...settings,
    start: '',
    scope: new Scope(`${site.origin}/`),
    isSignedIn: true,
    barredBy: (url) => barredBy(robots.pathOf(url)),
  });
  // Without it, a site that guards against hotlinking refuses its own images.
  const asFromPage: Fetch = (url, request) =>
    fetch(url, { ...request, headers: { ...request.headers, referer: `${site.crawledOrigin}/` } });
  const answers = new Answers();
  let targets: string[] = [];
  let left = known.size();

  function note(url: string, answer: Answer, status?: number): void {
    answers.set(url, answer);
    if (answer.kind === 'redirect' && site.has(answer.to)) targets.push(answer.to);
    left--;
    if (status !== undefined)
      call.onProgress?.({ done: ++progress.done, errors: progress.errors, queued: left, url, status });
  }

  function answerHere(url: string, outcome: Outcome): Answer {
    const location = outcome.location && site.toPublic(new URL(outcome.location));
    // The same file under another spelling, or with a session in its address.
    if (location === url && outcome.location !== site.toCrawled(url)) return { kind: 'file' };
    return answerOf({ ...outcome, location });
  }

  /** Many servers answer HEAD wrongly, so a failure is checked again with GET. */
  async function ask(urls: Iterable<string>): Promise<void> {
    const atOnce = settings.concurrency + MAX_WAITING;
    const doubtful: string[] = [];
    const heads = pacer.for(headersVisit(asFromPage, 'HEAD'));
    await eachAtOnce(urls, atOnce, async (url) => {
      const asPage = pages.byUrl(url)?.outcome;
      // The crawl's request preferred HTML, and a server may answer another differently.
      if (asPage && asPage.kind !== 'page' && asPage.status !== 403) return note(url, answerOf(asPage));
      const refusal = gate(url)?.reason;
      if (refusal)
        return note(url, refusal === 'robots' ? { kind: 'unchecked', why: 'barred by robots.txt' } : { kind: 'file' });
      const outcome = await heads.visit(site.toCrawled(url), undefined, call.signal, 0);
      const answer = answerHere(url, outcome);
      if (answer.kind === 'file' || answer.kind === 'redirect') note(url, answer, outcome.status);
      else doubtful.push(url);
    });
    const gets = heads.for(headersVisit(asFromPage, 'GET'));
    await eachAtOnce(doubtful, atOnce, async (url) => {
      const outcome = await gets.visit(site.toCrawled(url), undefined, call.signal);
      note(url, answerHere(url, outcome), outcome.status);
    });
  }

  await ask(known.each());
  for (let hops = 0; hops < MAX_REDIRECT_HOPS && targets.length > 0; hops++) {
    const next = [...new Set(targets)].filter((url) => !known.has(url));
    targets = [];
    left += next.length;
    known.add(next);
    await ask(next);
  }
  return answers;
}
