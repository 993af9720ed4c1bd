// Finds the query parameters that change no page.

import { mayBeNumbered } from '../crawl/judge/paging.ts';
import type { Outcome } from '../model.ts';
import { count } from '../text.ts';
import { barringRule } from '../url/robots.ts';
import type { Suggester, Trial } from './advice.ts';

/** Fewer URLs than this may be alike by chance, as a wiki's `?id=start` is its home page. */
const MIN_URLS = 3;
const MAX_REQUESTS = 100;

interface Use {
  /** The URL without the parameter. */
  readonly plain: string;
  readonly outcome: Outcome | undefined;
}

export const stripParamSuggester: Suggester = async (trial) => {
  const { crawled, settings, isSample } = trial;
  if (isSample || crawled.folder) return undefined;
  const uses = new Map<string, Use[]>();
  // A listing that has one page today may have two tomorrow.
  const numbering = new Set<string>();
  for (const { url, status, outcome } of crawled.pages.each({ outcomes: true })) {
    const [path = '', query] = url.split(/\?(.*)/);
    const pairs = query?.split('&') ?? [];
    for (const name of new Set(pairs.map((pair) => pair.split('=', 1)[0] as string))) {
      const isOwn = (pair: string): boolean => pair.split('=', 1)[0] === name;
      const rest = pairs.filter((pair) => !isOwn(pair)).join('&');
      if (mayBeNumbered(`${crawled.root}?${pairs.find(isOwn)}`)) numbering.add(name);
      (uses.get(name) ?? uses.set(name, []).get(name))?.push({
        plain: path + (rest && `?${rest}`),
        outcome: status === null ? undefined : outcome,
      });
    }
  }
  const names: string[] = [];
  let urls = 0;
  for (const [name, own] of uses) {
    if (!/^[\w.-]+$/.test(name) || numbering.has(name) || own.length < MIN_URLS || !(await changesNothing(own, trial)))
      continue;
    names.push(name);
    urls += own.length;
  }
  const reason = `${count(urls, 'URL')} give the same page without ${names.length > 1 ? 'them' : 'it'}`;
  return names.length > 0 ? { options: { stripParam: [...settings.stripParam, ...names] }, reason } : undefined;
};

/** Every URL with the parameter must have been read, and have the words of the URL without it, which is asked for if need be. */
async function changesNothing(
  uses: readonly Use[],
  { crawled: { pages, pacer, robots }, signal }: Trial,
): Promise<boolean> {
  const isBarred = barringRule(robots.rules);
  const words = new Map<string, string | undefined>();
  for (const { plain, outcome } of uses) {
    const own = outcome?.content?.gist ? outcome.content.fingerprint : undefined;
    if (own === undefined || (words.get(plain) ?? own) !== own) return false;
    words.set(plain, own);
  }
  const unmet = [...words.keys()].filter((plain) => !pages.byUrl(plain));
  if (unmet.length > MAX_REQUESTS) return false;
  for (const [plain, own] of words) {
    const met = pages.byUrl(plain);
    const outcome =
      met || isBarred(robots.pathOf(plain))
        ? met?.status
          ? met.outcome
          : undefined
        : await pacer.visit(plain, undefined, signal);
    if (outcome?.content?.fingerprint !== own) return false;
  }
  return true;
}
