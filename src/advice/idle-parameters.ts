// Finds the query parameters that change no page.

import { append } from '../append.ts';
import { mayBeNumbered } from '../crawl/judge/paging.ts';
import type { Outcome } from '../outcome.ts';
import { count } from '../text.ts';
import { noisePattern, normalise } from '../url/normalise.ts';
import { barringRule } from '../url/robots.ts';
import type { Suggester, Trial } from './advice.ts';

/** Fewer URLs than this may be alike by chance, as a wiki's `?id=start` is its home page. */
const MIN_URLS = 3;
const MAX_REQUESTS = 100;

interface Use {
  /** The URL without the parameter. */
  readonly plain: string;
  readonly id: number;
  readonly outcome: Outcome | undefined;
}

export const stripParamSuggester: Suggester = async (trial) => {
  const { crawled, settings, isSample } = trial;
  if (isSample || crawled.folder) return undefined;
  const uses = new Map<string, Use[]>();
  // A listing that has one page today may have two tomorrow.
  const numbering = new Set<string>();
  for (const { id, url, status, outcome } of crawled.pages.each({ outcomes: true })) {
    const [path = '', query] = url.split(/\?(.*)/);
    const pairs = query?.split('&') ?? [];
    for (const name of new Set(pairs.map((pair) => pair.split('=', 1)[0] as string))) {
      const isOwn = (pair: string): boolean => pair.split('=', 1)[0] === name;
      const rest = pairs.filter((pair) => !isOwn(pair)).join('&');
      if (mayBeNumbered(`${crawled.root}?${pairs.find(isOwn)}`)) numbering.add(name);
      append(uses, name, {
        plain: path + (rest && `?${rest}`),
        id,
        outcome: status === null ? undefined : outcome,
      });
    }
  }
  const names: string[] = [];
  let urls = 0;
  for (const [name, own] of uses) {
    if (
      !/^[\w.-]+$/.test(name) ||
      numbering.has(name) ||
      own.length < MIN_URLS ||
      !(await changesNothing(name, own, trial))
    )
      continue;
    names.push(name);
    urls += own.length;
  }
  const reason = `${count(urls, 'URL')} give the same page without ${names.length > 1 ? 'them' : 'it'}`;
  return names.length > 0 ? { options: { stripParam: [...settings.stripParam, ...names] }, reason } : undefined;
};

/**
 * Every URL with the parameter must have been read, and have the words of the URL without it and no further link. That one is
 * asked for if the crawl has not met it.
 */
async function changesNothing(name: string, uses: readonly Use[], { crawled, state, signal }: Trial): Promise<boolean> {
  const { pages, pacer, robots, links } = crawled;
  const isBarred = barringRule(robots.rules);
  const noise = noisePattern([name]);
  const linksOf = (id: number): string[] => links.targetsOf(id).map((target) => state.urls.urlOf(target));
  const stripped = (urls: readonly string[]): string[] => urls.map((url) => normalise(new URL(url), noise));
  if (uses.some(({ outcome }) => !outcome?.content?.gist)) return false;
  const plains = new Map<string, { fingerprint: string | undefined; links: Set<string> }>();
  let requests = 0;
  for (const { id, plain, outcome } of uses) {
    if (!plains.has(plain)) {
      const met = pages.byUrl(plain);
      if (met ? met.status === null : isBarred(robots.pathOf(plain)) || ++requests > MAX_REQUESTS) return false;
      const answer = met ? met.outcome : await pacer.visit(plain, undefined, signal);
      const found = met ? linksOf(met.id) : (answer?.links?.follow ?? []);
      plains.set(plain, { fingerprint: answer?.content?.fingerprint, links: new Set([plain, ...stripped(found)]) });
    }
    const twin = plains.get(plain);
    if (
      twin?.fingerprint !== outcome?.content?.fingerprint ||
      !stripped(linksOf(id)).every((link) => twin?.links.has(link))
    )
      return false;
  }
  return true;
}
