import { type CallOptions, withCall } from '../core/call.ts';
import type { Page } from '../core/model.ts';
import { advise } from '../crawl/advice/advice.ts';
import { crawlSite } from '../crawl/engine.ts';
import { usingSiteHttp } from '../crawl/open-site.ts';
import { preflight } from '../crawl/preflight.ts';
import { claimState } from '../crawl/state-file.ts';
import { targetOf } from '../crawl/target.ts';
import { previousRunIn } from '../history/previous-run.ts';
import { promote } from '../history/promote.ts';
import { CRAWL_PAGES } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { publicFieldsOf } from '../output/tables.ts';
import { State } from '../store/state.ts';
import { checkMinimum } from '../trust/guard.ts';
import { settingsOf } from './run-call.ts';

export interface CrawlPagesOptions extends Given<typeof CRAWL_PAGES>, CallOptions {
  /** A URL, a host name, or a build folder that starts with . or / */
  site: string;
  /** A file that keeps dates and unfinished work from one call to the next. Default: nothing is kept. */
  state?: string | undefined;
}

export async function* crawlPages(options: CrawlPagesOptions): AsyncGenerator<Page> {
  const settings = { ...settingsOf(CRAWL_PAGES, options), pages: undefined, report: [] };
  const target = targetOf(settings);
  await preflight(target, settings);
  const state = State.open(settings.state, 'write');
  try {
    const pages = await withCall(options, async (call) => {
      claimState(state, 'crawl', target);
      const previous = previousRunIn(state, settings.contentSelector);
      const job = {
        settings,
        target,
        state,
        call,
        previous,
        facts: [],
        isFresh: settings.fresh,
        isForced: settings.force,
      };
      const outageAdvice = 'Try again later, or pass --force to go on regardless.';
      const crawled = await usingSiteHttp(target, settings, (http) => crawlSite({ ...job, http, outageAdvice }));
      const { listed, leftOut } = crawled.pages.counts();
      advise({ crawled, settings, previous, listed, leftOut }, call.warn);
      state.set('attempt', { ...crawled.run, status: 'settled' });
      checkMinimum({ listed, leftOut }, settings.minPages);
      // The history of a job that writes a sitemap must stay that of its files.
      if (state.path && !state.get('published')?.sitemaps.length)
        promote(
          state,
          previous,
          {
            run: crawled.run,
            pages: crawled.pages,
            siteSitemap: crawled.siteSitemap,
            settings,
            robotsText: crawled.robots.text,
            listed,
            sitemaps: [],
            stamps: {},
          },
          call.warn,
        );
      return crawled.pages;
    });
    for (const page of pages.each()) {
      options.signal?.throwIfAborted();
      yield publicFieldsOf(page);
    }
  } catch (error) {
    throw state.explain(error);
  } finally {
    state.close();
  }
}
