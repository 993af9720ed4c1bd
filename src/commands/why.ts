import type { CallOptions } from '../core/call.ts';
import { SitemapsmithError, usageError } from '../core/errors.ts';
import type { HistoryEvent, LastmodSource, Page } from '../core/model.ts';
import { quote } from '../core/text.ts';
import { findState } from '../crawl/state-file.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { Events } from '../store/events.ts';
import { PageDates } from '../store/page-dates.ts';
import { Pages } from '../store/pages.ts';
import { askedAtOf } from '../store/revisits.ts';
import { State } from '../store/state.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { Site } from '../url/site.ts';
import { runCall } from './run-call.ts';

export interface WhyOptions extends Given<typeof COMMAND_OPTIONS.why>, CallOptions {
  /** A URL, public or crawled, or a path on the site. */
  url: string;
}

export interface WhyResult extends Pick<Page, 'url' | 'listed' | 'detail' | 'status' | 'lastmod'> {
  /** Null for a listed URL, and `not-found` for one that the crawl never met. */
  readonly reason: Page['reason'] | 'not-found';
  /** Where `lastmod` came from, or why there is none. Null only for a URL that is not listed. */
  readonly lastmodSource: LastmodSource | null;
  /** When it was last requested. That is before the latest run if the run carried it over, and null if it is not requested. */
  readonly askedAt: string | null;
  /** From the starting point to this URL. */
  readonly path: readonly string[];
  /** Since when its verdict holds. Null where it has held for as long as the history goes back. */
  readonly since: string | null;
  /** The oldest first. */
  readonly events: readonly HistoryEvent[];
}

export function why(options: WhyOptions): Promise<WhyResult> {
  return runCall(COMMAND_OPTIONS.why, options, ['url'], async (settings) => {
    if (typeof options.url !== 'string' || options.url === '')
      throw usageError('Name a URL or a path, as in "sitemapsmith why /about".');
    return State.use(await findState(settings, ['crawl', 'audit'], 'latest'), 'read', (state) => {
      const run = state.latest();
      if (!run)
        throw new SitemapsmithError('no-run', `No crawl has finished in ${state.path}. Run it to its end first.`);
      const site = new Site(run.address);
      const { protocol, host } = new URL(site.origin);
      const parsed = parseHttpUrl(options.url.startsWith(host) ? `${protocol}//${options.url}` : options.url, run.root);
      if (!parsed) throw usageError(`${quote(options.url)} is neither an http or https URL nor a path.`);
      const url = site.toPublic(parsed);
      const pages = new Pages(state.db, run.slot);
      const trail = pages.trail(url);
      const [page] = trail;
      const events = new Events(state.db).of(url);
      // A refused run has verdicts, and is not in the history.
      const published = state.get('published');
      const isUnpublished =
        published &&
        published.slot !== run.slot &&
        new Pages(state.db, published.slot).trail(url)[0]?.reason !== page?.reason;
      const since = isUnpublished
        ? new Date(run.progressAt).toISOString()
        : (events.findLast(({ field }) => field === 'verdict')?.at ?? null);
      if (page) {
        const { listed, reason, detail, status, lastmod } = page;
        const askedMs = askedAtOf(pages, page.id, run.progressAt, (published ?? run).progressAt);
        return {
          url,
          listed,
          reason,
          detail,
          status,
          lastmod,
          lastmodSource: listed ? new PageDates(pages).sourceOf(page.id) : null,
          askedAt: askedMs === undefined ? null : new Date(askedMs).toISOString(),
          path: trail.map((step) => step.url).reverse(),
          since,
          events,
        };
      }
      const detail = site.has(url)
        ? 'no link that the crawl followed leads here; link to it, or pass it in --seeds'
        : `the crawl stayed on ${site.origin}`;
      return {
        url,
        listed: false,
        reason: 'not-found' as const,
        detail,
        status: null,
        lastmod: null,
        lastmodSource: null,
        askedAt: null,
        path: [],
        since,
        events,
      };
    });
  });
}
