import { createPrivateKey, type KeyObject, sign } from 'node:crypto';
import { usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { readText } from '../files/read.ts';
import { type ApiAnswer, ask, isSuccess, type Notifier, type NotifyContext, parseObject, refusal } from './notifier.ts';

interface Account {
  readonly email: string;
  readonly key: KeyObject;
  readonly tokenUrl: string;
}

const SCOPE = 'https://www.googleapis.com/auth/webmasters';

export function google(keyFile: string, property: string | undefined, endpoint: string): Notifier {
  const account = readAccount(keyFile);
  return {
    name: 'google',
    secrets: [],
    pending: (outbox, { sitemaps }) => sitemaps.filter((url) => outbox.isDue(url)),
    async send(sitemaps, { root }, context, settle) {
      const headers = { authorization: `Bearer ${await accessToken(account, context)}` };
      const site = property ?? root;
      for (const sitemap of sitemaps) {
        const url = `${endpoint.replace(/\/$/, '')}/sites/${encodeURIComponent(site)}/sitemaps/${encodeURIComponent(sitemap)}`;
        const answer = await ask(context, url, { method: 'PUT', headers });
        const activation = /https:\/\/console\.[\w.]+\/apis\/[\w./?=&-]*\w/.exec(JSON.stringify(answer.json))?.[0];
        const advice = activation
          ? `The Search Console API is disabled for the key's project. Enable it at ${activation} and run notify again.`
          : answer.status === 403 || answer.status === 404
            ? `Add ${account.email} to the property ${site}, or name another with --google-property.`
            : 'Run notify again later.';
        if (!isSuccess(answer)) throw refusal(`Search Console did not take ${sitemap}: ${describe(answer)}. ${advice}`);
        settle([sitemap], true);
      }
    },
  };
}

function readAccount(path: string): Account {
  const {
    client_email: email,
    private_key: pem,
    token_uri: tokenUrl = 'https://oauth2.googleapis.com/token',
  } = parseObject(readText(path, '--google-key'));
  try {
    if (typeof email === 'string')
      return { email, key: createPrivateKey(pem as string), tokenUrl: new URL(tokenUrl as string).href };
  } catch {}
  throw usageError(
    `--google-key ${quote(path)} is not a service account's JSON key: it needs "client_email" and "private_key".`,
  );
}

/** RFC 7523: a signed assertion is traded for an access token. */
async function accessToken({ email, key, tokenUrl }: Account, context: NotifyContext): Promise<string> {
  const iat = Math.floor(Date.now() / 1000);
  const claims = { iss: email, scope: SCOPE, aud: tokenUrl, iat, exp: iat + 3600 };
  const unsigned = [{ alg: 'RS256', typ: 'JWT' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  const assertion = `${unsigned}.${sign('sha256', Buffer.from(unsigned), key).toString('base64url')}`;
  const body = new URLSearchParams({ grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion }).toString();
  const answer = await ask(context, tokenUrl, {
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body,
  });
  if (isSuccess(answer) && typeof answer.json.access_token === 'string') return answer.json.access_token;
  throw refusal(`Google gave no access token: ${describe(answer)}. Check --google-key and this machine's clock.`);
}

function describe({ detail, json }: ApiAnswer): string {
  const words = json.error_description ?? Object(json.error).message ?? json.error;
  return words ? `${detail}, ${quote(words)}` : detail;
}
