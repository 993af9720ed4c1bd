import type { CallOptions } from '../core/call.ts';
import { usageError } from '../core/errors.ts';
import type { WarningCode } from '../core/warnings.ts';
import { targetOf } from '../crawl/target.ts';
import { openHttp, usingHttp } from '../http/client.ts';
import { withCredentials } from '../http/credentials.ts';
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
import { runCall } from './run-call.ts';

export interface WorkerOptions extends Given<typeof COMMAND_OPTIONS.worker>, CallOptions {
  redis: string;
  /** The only site that gets `auth` and `header`, which need it. */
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

    const isLive = settings.site !== undefined && !isFolderPath(settings.site);
    const named = isLive ? targetOf({ ...settings, publicUrl: undefined }) : undefined;
    const { auth = settings.auth, secrets } = named ?? {};
    const hasCredentials = (auth ?? secrets) !== undefined || settings.header.length > 0;
    if (hasCredentials && !named)
      throw usageError(
        'A worker with --auth or --header needs --site, the only site that gets them. Otherwise any crawl on this Redis could have them sent anywhere.',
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
      const isTrusted = named !== undefined && isSameSite(named.start, crawled);
      const credentials = isTrusted ? { auth, secrets, header: settings.header } : { auth: undefined, header: [] };
      const fetch = withCredentials(http.fetch, originOf(crawled), { ...credentials, cookies: own.cookies });
      const { visit, close } = await localVisitor(fetch, plan, {
        concurrency: settings.concurrency,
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
