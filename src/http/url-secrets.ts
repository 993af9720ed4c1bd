// Sends the secrets of the start URL, and keeps them out of all that comes back, so that no state, log or report can hold them.

import { isDenied } from '../core/outcome.ts';
import { normalise, pathOf } from '../url/normalise.ts';
import { SECRET_STAND_IN } from '../url/secrets.ts';
import { type Fetch, type Reply, redirectOf } from './fetch.ts';

export interface UrlSecrets {
  /** The path and query of the start URL without them, in normal form. */
  readonly startPath: string;
  /** Each as `name=value`. */
  readonly pairs: readonly string[];
}

/** A shorter value may be an ordinary word, so it is hidden only behind its name. */
const MIN_CHARACTERS_ALONE = 8;

type Swap = readonly [secret: string, standIn: string];

function swapsFor(pair: string, i: number): Swap[] {
  const [name = '', value = ''] = pair.split(/=(.*)/);
  const decoded = new URLSearchParams(pair).values().next().value ?? value;
  const spellings = [value, decoded, encodeURIComponent(decoded), encodeURIComponent(value)];
  const before = value.length >= MIN_CHARACTERS_ALONE ? [''] : [`${name}=`, `${name}%3D`];
  return before.flatMap((start) =>
    [...new Set(spellings)].map((text): Swap => [start + text, start + SECRET_STAND_IN + i]),
  );
}

/** The start URL gets the secrets, and so does any URL of the origin that is refused without them. */
export function withUrlSecrets(fetch: Fetch, origin: string, { startPath, pairs }: UrlSecrets): Fetch {
  const swaps = pairs.flatMap(swapsFor);
  const standInOf = new Map(swaps);
  const anySecret = new RegExp(
    `(?:${swaps.map(([secret]) => secret.replace(/\W/g, '\\$&')).join('|')})(?![\\w-])`,
    'g',
  );
  const hide = (text: string): string => text.replace(anySecret, (secret) => standInOf.get(secret) as string);
  const longest = Math.max(...swaps.map(([secret]) => secret.length));
  /** The paths that have just taken the secrets in exchange for a cookie. */
  const traded = new Set<string>();

  async function* hiddenIn(body: Reply['body']): AsyncGenerator<Uint8Array> {
    let held = '';
    for await (const chunk of body) {
      // Latin-1 keeps every byte. The end is held back, since a secret may go on in the next chunk.
      const text = held + Buffer.from(chunk).toString('latin1');
      let end = Math.max(0, text.length - longest - 1);
      for (const { index, 0: secret } of text.matchAll(anySecret))
        if (index < end && index + secret.length > end) end = index;
      held = text.slice(end);
      yield Buffer.from(hide(text.slice(0, end)), 'latin1');
    }
    yield Buffer.from(hide(held), 'latin1');
  }

  return async (asked, request) => {
    if (!asked.startsWith(`${origin}/`)) return fetch(asked, request);
    const url = pairs.reduce((text, pair, i) => text.replaceAll(SECRET_STAND_IN + i, pair.replace(/^.*?=/, '')), asked);
    const path = pathOf(normalise(new URL(asked)));
    const maySend = url === asked && !traded.delete(path);
    let reply = maySend && path === startPath ? undefined : await fetch(url, request);
    if (!reply || (maySend && isDenied(reply))) {
      await reply?.discard();
      reply = await fetch(`${url}${url.includes('?') ? '&' : '?'}${pairs.join('&')}`, request);
      const target = reply.headers['set-cookie'] && redirectOf(reply, url);
      if (target && pathOf(normalise(target)) === path) traded.add(path);
    }
    const headers = Object.entries(reply.headers).map(([name, value]) => [
      name,
      typeof value === 'string' ? hide(value) : value?.map(hide),
    ]);
    const { status, responseMs, body, discard } = reply;
    return {
      status,
      responseMs,
      headers: Object.fromEntries(headers),
      body: hiddenIn(body),
      discard: discard.bind(reply),
    };
  };
}
