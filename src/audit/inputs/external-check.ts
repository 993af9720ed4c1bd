// Asks for the links that leave the site, for `--external`. It has a client of its own, which knows no credentials.

import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import type { Call } from '../../core/call.ts';
import { type Clock, SYSTEM_CLOCK } from '../../core/clock.ts';
import { eachAtOnce } from '../../core/each-at-once.ts';
import { codeOf } from '../../core/errors.ts';
import { MAX_REDIRECT_HOPS } from '../../core/model.ts';
import type { Outcome } from '../../core/outcome.ts';
import { type NetworkSettings, usingHttp } from '../../http/client.ts';
import type { Fetch } from '../../http/fetch.ts';
import { proxyChooser } from '../../http/proxy.ts';
import { withRetries } from '../../http/retry.ts';
import { reachOf } from './address-guard.ts';
import { type Answer, Answers, answerOf, headersVisit } from './answers.ts';

/** Tests pass one of their own. */
export interface Network {
  addressesOf(host: string): Promise<string[]>;
  readonly usingHttp: typeof usingHttp;
  readonly clock: Clock;
}

interface ExternalJob {
  readonly settings: NetworkSettings & {
    readonly concurrency: number;
    readonly retries: number;
    readonly rate?: number | undefined;
  };
  readonly call: Pick<Call, 'signal' | 'onProgress'>;
  /** The audited site's own origins, the crawled one first. */
  readonly origins: readonly [string, ...string[]];
}

const REAL_NETWORK: Network = {
  addressesOf: async (host) => (await lookup(host, { all: true })).map(({ address }) => address),
  usingHttp,
  clock: SYSTEM_CLOCK,
};
/** A host gets one request at a time, with this pause after each. */
const PAUSE_MS = 250;
const MAX_TIMEOUTS_IN_A_ROW = 3;
/** 999 is LinkedIn's. */
const REFUSES_ROBOTS = [401, 403, 999];
const REFUSED: Answer = { kind: 'unchecked', why: 'the host turns robots away' };

export async function checkExternal(
  links: Iterable<string>,
  { settings, call, origins }: ExternalJob,
  network = REAL_NETWORK,
): Promise<Answers> {
  const named = new Map(settings.resolve);
  const addressesOf = async (host: string): Promise<string[]> => {
    const address = named.get(host) ?? host.replace(/^\[|\]$/g, '');
    return isIP(address) ? [address] : network.addressesOf(host);
  };
  const own = await addressesOf(new URL(origins[0]).hostname).catch(() => []);
  const isSitePrivate = reachOf(own) !== 'public';
  const proxyFor = proxyChooser(settings.proxy, named, process.env);
  const answers = new Answers();
  const known = new Set(links);
  /** The hosts that get no more requests, each with the answer that its remaining links are given. */
  const closed = new Map<string, Answer>();
  let next = [...known];
  let done = 0;

  async function askHost(host: string, urls: readonly string[]): Promise<void> {
    const isProxied = urls.every((url) => proxyFor(new URL(url)) !== undefined);
    const address = closed.get(host) ?? (await vetted(host, isProxied));
    if (typeof address !== 'string') {
      for (const url of urls) answers.set(url, address);
      return;
    }
    // The connection goes to the address that was vetted, so a second look-up cannot give another.
    const resolve = isProxied ? settings.resolve : [[host, address] as const];
    await network.usingHttp({ ...settings, resolve } as NetworkSettings, async (fetch) => {
      let timeouts = 0;
      for (const url of urls) {
        const outcome = closed.has(host) ? undefined : await ask(fetch, url);
        const answer = outcome ? answerOfStranger(outcome) : (closed.get(host) as Answer);
        answers.set(url, answer);
        if (answer.kind === 'redirect' && !known.has(answer.to) && !origins.includes(new URL(answer.to).origin)) {
          known.add(answer.to);
          next.push(answer.to);
        }
        if (!outcome) continue;
        call.onProgress?.({ done: ++done, queued: known.size - done, errors: 0, url, status: outcome.status });
        timeouts = outcome.cause === 'timeout' ? timeouts + 1 : 0;
        if (timeouts === MAX_TIMEOUTS_IN_A_ROW)
          closed.set(host, { kind: 'unchecked', why: 'the host stopped answering' });
        if (outcome.status === 429 || outcome.status === 430) closed.set(host, REFUSED);
      }
    });
  }

  /** The address to connect to, or why there is none. */
  async function vetted(host: string, isProxied: boolean): Promise<string | Answer> {
    try {
      const addresses = await addressesOf(host);
      const reach = reachOf(addresses);
      if (reach === 'link-local' || (reach === 'private' && !isSitePrivate))
        return { kind: 'unchecked', why: `the address is ${reach}` };
      // Many machines have no route for IPv6.
      return addresses.find((address) => isIP(address) === 4) ?? (addresses[0] as string);
    } catch (error) {
      // Behind a proxy, this machine may know no outside name at all.
      if (codeOf(error) === 'ENOTFOUND' && !isProxied)
        return { kind: 'broken', says: `is on ${host}, which was not found` };
      return { kind: 'unchecked', why: "the host's name could not be looked up" };
    }
  }

  async function ask(fetch: Fetch, url: string): Promise<Outcome> {
    const by = async (method: 'HEAD' | 'GET'): Promise<Outcome> => {
      await network.clock.wait(Math.max(PAUSE_MS, settings.rate ? 1000 / settings.rate : 0), call.signal);
      return headersVisit(fetch, method)(url, undefined, call.signal);
    };
    const head = await by('HEAD');
    if (answerOf(head).kind !== 'broken') return head;
    const mayPass = ({ status, retryAfterMs }: Outcome): object | undefined =>
      status >= 500 && !retryAfterMs ? {} : undefined;
    return withRetries(() => by('GET'), mayPass, settings.retries, call.signal, network.clock);
  }

  for (let hops = 0; hops <= MAX_REDIRECT_HOPS && next.length > 0; hops++) {
    const byHost = new Map<string, string[]>();
    for (const url of next) {
      const { hostname } = new URL(url);
      if (!byHost.get(hostname)?.push(url)) byHost.set(hostname, [url]);
    }
    next = [];
    await eachAtOnce(byHost, settings.concurrency, ([host, urls]) => askHost(host, urls));
  }
  return answers;
}

function answerOfStranger(outcome: Outcome): Answer {
  const answer = answerOf(outcome);
  if (answer.kind === 'turned-away' || REFUSES_ROBOTS.includes(outcome.status)) return REFUSED;
  if (outcome.retryAfterMs) return { kind: 'unchecked', why: 'the host asks to come back later' };
  return answer.kind === 'page' ? { kind: 'file' } : answer;
}
