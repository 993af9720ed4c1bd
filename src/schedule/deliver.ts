import { unescape as unescapeUrl } from 'node:querystring';
import { messageOf } from '../core/errors.ts';
import { usingHttp } from '../http/client.ts';
import { splitCredentials, withCredentials } from '../http/credentials.ts';
import type { Fetch, HttpRequest } from '../http/fetch.ts';
import { printableReason } from '../http/service-reason.ts';
import { type ApiAnswer, ask, isSuccess } from '../notify/notifier.ts';
import type { SendingSettings } from '../options/commands.ts';

interface Delivery extends HttpRequest {
  /** Gives more headers, anew for each try. */
  readonly sign?: (() => Record<string, string>) | undefined;
  /** Finds a refusal in an answer whose status says that all is well, and gives it in short. */
  readonly refusalIn: (answer: ApiAnswer) => string | undefined;
}

/** Any part of a URL's path or query may be its secret, except for these. A service's reason is likely to use them as words. */
const NO_SECRET = /^(?:.{0,3}|(?:web)?hooks?|messages?|robot|send|ping|push|start|fail)$/i;

/** Sends one request to a webhook or a monitor, with retries. Resolves to what went wrong, if anything did. */
export async function deliver(
  address: string,
  { signal, sign, refusalIn, ...request }: Delivery,
  settings: SendingSettings,
): Promise<string | undefined> {
  const { url, auth } = splitCredentials(address);
  try {
    return await usingHttp(settings, async (http) => {
      const send = withCredentials(http, new URL(url).origin, { auth, header: [], cookies: false });
      const fetch: Fetch = (to, plain) => send(to, { ...plain, headers: { ...plain.headers, ...sign?.() } });
      const answer = await ask({ fetch, retries: settings.retries, signal, warn: () => {} }, url, request);
      const problem = isSuccess(answer) ? refusalIn(answer) : answer.detail;
      if (problem === undefined) return undefined;
      const reason = reasonIn(answer);
      return printableReason(reason ? `${problem}, with the reason "${reason}"` : problem, secretsOf(url, auth));
    });
  } catch (error) {
    return messageOf(error).replace(/\.$/, '');
  }
}

function reasonIn({ json: { errmsg, msg, message, error } }: ApiAnswer): string | undefined {
  return [errmsg, msg, message, error, Object(error).message].find((said) => typeof said === 'string' && said !== '');
}

function secretsOf(url: string, auth: string | undefined): string[] {
  const { pathname, search, searchParams } = new URL(url);
  const typed = [...pathname.split('/'), ...search.split(/[?&]/).map((pair) => pair.replace(/^[^=]*=/, ''))];
  const parts = [...typed, ...typed.map((part) => unescapeUrl(part)), ...searchParams.values()];
  const ofAuth = auth === undefined ? [] : [...auth.split(/:(.*)/), Buffer.from(auth).toString('base64')];
  return [...parts.filter((part) => !NO_SECRET.test(part)), ...ofAuth];
}
