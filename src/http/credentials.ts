import type { CookieJar } from 'tough-cookie';
import type { ACCESS } from '../options/crawling.ts';
import type { Settings } from '../options/resolve.ts';
import { normalise } from '../url/normalise.ts';
import { type Fetch, redirectOf } from './fetch.ts';
import { allHeaders } from './headers.ts';
import { type UrlSecrets, withUrlSecrets } from './url-secrets.ts';

export type Credentials = Pick<Settings<typeof ACCESS>, 'auth' | 'header' | 'cookies'> & {
  readonly secrets?: UrlSecrets | undefined;
};

const MAX_ASKING_URLS = 10_000;

export function basicAuth(auth: string): Record<string, string> {
  return { authorization: `Basic ${Buffer.from(auth).toString('base64')}` };
}

/** Takes `user:password@` out of a URL. */
export function splitCredentials(typed: string): { url: string; auth: string | undefined } {
  const url = new URL(typed);
  const decode = (text: string): string =>
    text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
  const auth = url.username || url.password ? `${decode(url.username)}:${decode(url.password)}` : undefined;
  url.username = '';
  url.password = '';
  return { url: url.href, auth };
}

/** Adds the password, headers, cookies and the start URL's secrets to requests for one origin, and to no other. */
export function withCredentials(fetch: Fetch, origin: string, credentials: Credentials): Fetch {
  const signedIn = withHeaders(fetch, origin, credentials);
  return credentials.secrets ? withUrlSecrets(signedIn, origin, credentials.secrets) : signedIn;
}

/** Cookies bypass a site's caches, so without `cookies` they go back only to the target of the redirect that set them. */
function withHeaders(fetch: Fetch, origin: string, { auth, header, cookies }: Credentials): Fetch {
  const own: Record<string, string> = auth === undefined ? {} : basicAuth(auth);
  for (const [name, value] of header) own[name] = name === 'cookie' && own.cookie ? `${own.cookie}; ${value}` : value;
  const prefix = `${origin}/`;
  const asking = new Set<string>();
  let jar: CookieJar | undefined;

  return async (url, request) => {
    if (!url.startsWith(prefix)) return fetch(url, request);
    const headers = { ...request.headers, ...own };
    const returned = jar && (cookies || asking.has(normalise(new URL(url)))) ? jar.getCookieStringSync(url) : '';
    const cookie = [request.headers?.cookie, own.cookie, returned].filter(Boolean).join('; ');
    const reply = await fetch(url, { ...request, headers: cookie ? { ...headers, cookie } : headers });

    const set = allHeaders(reply.headers, 'set-cookie');
    const target = set.length > 0 ? redirectOf(reply, url) : undefined;
    if (target || (cookies && set.length > 0)) {
      const { CookieJar } = await import('tough-cookie');
      jar ??= new CookieJar(undefined, { looseMode: true });
      for (const line of set) jar.setCookieSync(line, url, { ignoreError: true });
      if (asking.size > MAX_ASKING_URLS) asking.clear();
      if (target) asking.add(normalise(target));
    }
    return reply;
  };
}
