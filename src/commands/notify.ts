import type { Call, CallOptions } from '../core/call.ts';
import { SitemapsmithError, usageError } from '../core/errors.ts';
import { count } from '../core/text.ts';
import type { Warning } from '../core/warnings.ts';
import { findState, publishedRunOf } from '../crawl/state-file.ts';
import { usingHttp } from '../http/client.ts';
import { baidu } from '../notify/baidu.ts';
import { google } from '../notify/google.ts';
import { indexNow } from '../notify/indexnow.ts';
import { type Notifier, refusal } from '../notify/notifier.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given, Settings } from '../options/resolve.ts';
import { Outbox } from '../store/outbox.ts';
import { State } from '../store/state.ts';
import { runCall } from './run-call.ts';

export interface NotifyOptions extends Given<typeof COMMAND_OPTIONS.notify>, CallOptions {}

export interface Notified {
  readonly engine: 'indexnow' | 'baidu' | 'google';
  /** How many URLs it took, and how many wait for a later run. */
  readonly sent: number;
  readonly pending: number;
  /** In a dry run, what would be sent. */
  readonly urls?: readonly string[];
}

export interface NotifyResult {
  readonly engines: readonly Notified[];
  readonly warnings: readonly Warning[];
}

type NotifySettings = Settings<typeof COMMAND_OPTIONS.notify>;

/** @internal */
export function notifiersOf(settings: NotifySettings): Notifier[] {
  const { indexnowKey, baiduToken, googleKey } = settings;
  return [
    ...(indexnowKey ? [indexNow(indexnowKey, settings.indexnowEndpoint)] : []),
    ...(baiduToken ? [baidu(baiduToken, settings.baiduSite, settings.baiduEndpoint)] : []),
    ...(googleKey ? [google(googleKey, settings.googleProperty, settings.googleEndpoint)] : []),
  ];
}

export function notify(options: NotifyOptions): Promise<NotifyResult> {
  return runCall(COMMAND_OPTIONS.notify, options, [], async (settings, call) => {
    const engines = notifiersOf(settings);
    if (engines.length === 0)
      throw usageError('Name a search engine with --indexnow-key, --baidu-token or --google-key.');
    const path = await findState(settings, ['crawl'], 'refuse');
    // Opening for writing would make a state where the path is mistyped.
    await State.use(path, 'read', publishedRunOf);
    return { engines: await runNotify(path, engines, settings, call), warnings: call.warnings };
  });
}

/** One engine's refusal does not keep the others from being told. @internal */
export function runNotify(
  path: string,
  engines: readonly Notifier[],
  settings: NotifySettings,
  { signal, warn }: Call,
): Promise<Notified[]> {
  const { all, dryRun, retries } = settings;
  return State.use(path, dryRun ? 'read' : 'write', (state) =>
    usingHttp(settings, async (fetch) => {
      const run = publishedRunOf(state);
      const results: Notified[] = [];
      const refusals: string[] = [];
      for (const engine of engines) {
        const outbox = new Outbox(state.db, engine.name, run);
        if (all && !dryRun && engine.name !== 'google') outbox.queueAll();
        const urls = engine.pending(outbox, run, all && dryRun);
        const tally = { engine: engine.name, sent: 0, pending: urls.length };
        results.push(dryRun ? { ...tally, urls } : tally);
        if (dryRun || urls.length === 0) continue;
        try {
          await engine.send(urls, run, { fetch, retries, signal, warn }, (answered, accepted) => {
            outbox.settle(answered, accepted);
            tally.pending -= answered.length;
            if (accepted) tally.sent += answered.length;
          });
        } catch (error) {
          if (!(error instanceof SitemapsmithError) || signal.aborted) throw error;
          const message = engine.secrets.reduce((text, secret) => text.replaceAll(secret, '<key>'), error.message);
          refusals.push(tally.pending > 0 ? `${message} Still pending: ${count(tally.pending, 'URL')}.` : message);
        }
      }
      if (refusals.length === 0) return results;
      throw refusal(
        [
          ...refusals,
          ...results
            .filter(({ sent }) => sent > 0)
            .map(({ engine, sent }) => `Sent to ${engine}: ${count(sent, 'URL')}.`),
        ].join('\n'),
      );
    }),
  );
}
