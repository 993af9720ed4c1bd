import { messageOf } from '../core/errors.ts';
import { usingHttp } from '../http/client.ts';
import { splitCredentials, withCredentials } from '../http/credentials.ts';
import type { Fetch, HttpRequest } from '../http/fetch.ts';
import { ask, isSuccess } from '../notify/notifier.ts';
import type { SendingSettings } from '../options/commands.ts';

interface Delivery extends HttpRequest {
  /** Gives more headers, anew for each try. */
  readonly sign?: (() => Record<string, string>) | undefined;
}

/** Sends one request to a webhook or a monitor, with retries. Resolves to what went wrong, if anything did. */
export async function deliver(
  address: string,
  { signal, sign, ...request }: Delivery,
  settings: SendingSettings,
): Promise<string | undefined> {
  const { url, auth } = splitCredentials(address);
  try {
    return await usingHttp(settings, async (http) => {
      const send = withCredentials(http, new URL(url).origin, { auth, header: [], cookies: false });
      const fetch: Fetch = (to, plain) => send(to, { ...plain, headers: { ...plain.headers, ...sign?.() } });
      const answer = await ask({ fetch, retries: settings.retries, signal, warn: () => {} }, url, request);
      return isSuccess(answer) ? undefined : answer.detail;
    });
  } catch (error) {
    return messageOf(error).replace(/\.$/, '');
  }
}
