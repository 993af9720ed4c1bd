import { type CallOptions, runCall } from '../call.ts';
import { usageError } from '../errors.ts';
import { openHttp, usingHttp } from '../http/client.ts';
import { splitCredentials, withCredentials } from '../http/credentials.ts';
import { userAgentOf } from '../http/fetch.ts';
import { isFolderPath } from '../options/addresses.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given } from '../options/resolve.ts';
import { originOf } from '../url/normalise.ts';
import { isSameSite } from '../url/site.ts';
import { localVisitor } from '../visit/local.ts';
import type { Visitor } from '../visit/plan.ts';
import type { Announcement } from '../visit/remote/redis.ts';
import { serveCrawls } from '../visit/remote/worker.ts';
import type { WarningCode } from '../warnings.ts';

export interface WorkerOptions extends Given<typeof COMMAND_OPTIONS.worker>, CallOptions {
  redis: string;
  /** The only site that gets `auth` and `header`. Default: whichever site a crawl names. */
  site?: string | undefined;
}

export function worker(options: WorkerOptions): Promise<void> {
  return runCall(COMMAND_OPTIONS.worker, options, [], async (settings, { signal, notice, onProgress }) => {
    const { redis, concurrency, browser } = settings;
    if (redis === undefined)
      throw usageError('Name the Redis to serve, as in "sitemapsmith worker --redis redis://host:6379".');
    // A bad --ca or proxy is refused now, not when the first crawl comes.
    await usingHttp({ ...settings, timeout: 1 }, async () => {});
    // A worker lives long, so its warnings are passed on and not collected.
    const warn = (code: WarningCode, message: string): void => options.onWarning?.({ code, message });

    const named =
      settings.site === undefined || isFolderPath(settings.site) ? undefined : splitCredentials(settings.site);
    const auth = settings.auth ?? named?.auth;
    const hasCredentials = auth !== undefined || settings.header.length > 0;
    if (hasCredentials && !named)
      warn(
        'credentials-shared',
        'This worker sends its --auth and --header to any site that a crawl on this Redis names. Pass --site to tie them to one.',
      );

    async function visitorFor({ plan, ...crawl }: Announcement): Promise<Visitor & { hasCredentials: boolean }> {
      const own = {
        ...settings,
        timeout: plan.timeoutMs,
        userAgent: settings.userAgent ?? crawl.userAgent,
        cookies: settings.cookies || crawl.cookies,
      };
      const http = openHttp(own);
      const { crawled } = plan.read.site;
      const isTrusted = !named || isSameSite(named.url, crawled);
      const credentials = isTrusted ? { auth, header: settings.header } : { auth: undefined, header: [] };
      const fetch = withCredentials(http.fetch, originOf(crawled), { ...credentials, cookies: own.cookies });
      const { visit, close } = await localVisitor(fetch, plan, {
        browser,
        userAgent: userAgentOf(own.userAgent),
        warn,
      });
      return { visit, hasCredentials: hasCredentials && isTrusted, close: () => close().finally(http.close) };
    }

    const tally = { done: 0, queued: 0, errors: 0 };
    await serveCrawls(redis, {
      concurrency,
      visitorFor,
      notice,
      warn,
      signal,
      onVisit(url, { kind, status }) {
        tally.done++;
        if (kind === 'unreachable' || kind === 'http-error') tally.errors++;
        onProgress?.({ ...tally, url, status });
      },
    });
  });
}
