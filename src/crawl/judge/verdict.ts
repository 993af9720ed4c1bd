// Turns the facts of a visit into a verdict, and into the links that lead on from it.

import type { Directive, SearchEngine, Verdict } from '../../core/model.ts';
import type { Content, Outcome } from '../../core/outcome.ts';
import { canonicalsOf, failureIn, redirectTargetOf } from '../../core/outcome.ts';
import type { Urls } from '../../store/urls.ts';
import type { StoredVisit } from '../../store/visits.ts';
import { isEscapedAgain } from '../../url/escapes.ts';
import { pathOf } from '../../url/normalise.ts';
import { patternMatcher } from '../../url/patterns.ts';
import type { Site } from '../../url/site.ts';
import type { Exits } from '../frontier.ts';
import { type Restrictions, readRestrictions } from './directives.ts';
import { soft404Test } from './soft-404.ts';

export interface IndexingRules {
  readonly engine: SearchEngine;
  readonly ignoreNoindex: 'header' | 'meta' | 'all' | undefined;
  readonly nowMs: number;
}

interface JudgeRules {
  readonly site: Site;
  readonly urls: Pick<Urls, 'idOf'>;
  readonly indexing: IndexingRules;
  readonly include: readonly string[];
  readonly followNofollow: boolean;
  readonly followActions?: boolean;
  readonly followsNoLink?: boolean;
}

export interface Judgement {
  readonly verdict: Verdict;
  /**
   * Which of the page's links to follow. `nofollow` means that the page asks for none to be. `of-fallback` is for a soft 404,
   * and means only the links that the site's answer for a made-up URL has too.
   */
  readonly links: 'follow' | 'nofollow' | 'none' | 'of-fallback';
  readonly redirect?: string | undefined;
}

export class Judge {
  readonly #rules: JudgeRules;
  readonly #includedBy: (path: string) => string | undefined;
  #isSoft404: (url: string, content: Content) => boolean = () => false;

  #fallbackLinks = new Set<number>();
  /** The ids of links whose markup says that they send another method than GET. */
  readonly actionLinks = new Set<number>();

  constructor(rules: JudgeRules) {
    this.#rules = rules;
    this.#includedBy = patternMatcher(rules.include);
  }

  /** Takes the site's answer for a made-up URL. The start page stays a page even if it is that same answer. */
  learnMissingPage(answer: Outcome, entrance: readonly string[]): void {
    const isMissing = soft404Test(answer);
    this.#isSoft404 = (url, content) => isMissing(content) && !entrance.includes(url);
    // An answer that does not call itself an error may be a real page, so its links are followed. Only these exact URLs are,
    // since its relative links would lead somewhere new from every address, without end.
    const links = answer.content?.says === 'missing' ? [] : (answer.links?.follow ?? []);
    this.#fallbackLinks = new Set(links.map((link) => this.#rules.urls.idOf(link)));
  }

  judge(url: string, outcome: Outcome, obeysCanonical = true): Judgement {
    const { kind, content, scheme, isAssumed, mediaType, size } = outcome;
    const target = redirectTargetOf(url, outcome);
    if (kind === 'redirect' || target)
      return { verdict: { reason: 'redirect', target, scheme, isAssumed }, links: 'none', redirect: target };
    if (kind === 'http-error' || kind === 'unreachable')
      return { verdict: { reason: kind, failure: failureIn(outcome), isAssumed }, links: 'none' };
    if (kind === 'not-html' || kind === 'too-large')
      return { verdict: { reason: kind, mediaType, size }, links: 'none' };

    const { noindex, nofollow } = restrictionsOf(outcome, this.#rules.indexing);
    const links = nofollow ? 'nofollow' : 'follow';
    if (noindex) return { verdict: { reason: 'noindex', directive: noindex }, links };
    // Google ignores all of a page's canonicals when they disagree.
    const [canonical, conflicting] = canonicalsOf(outcome);
    if (canonical && canonical !== url && !conflicting && obeysCanonical && !isEscapedAgain(canonical, url))
      return { verdict: { reason: 'canonical', target: canonical }, links };
    if (this.#rules.include.length > 0 && this.#includedBy(pathOf(url)) === undefined)
      return { verdict: { reason: 'not-included' }, links };
    if (content && this.#isSoft404(url, content))
      return { verdict: { reason: 'soft-404' }, links: nofollow ? 'none' : 'of-fallback' };
    return { verdict: { reason: null }, links };
  }

  /** The ids of the URLs that a visit leads to, by its followed links or its redirect. */
  targetsOf(url: string, visit: StoredVisit): number[] {
    const { follow, redirect } = this.exitsOf(visit, this.judge(url, visit.outcome));
    return follow.concat(redirect ?? []);
  }

  exitsOf(visit: StoredVisit, judgement: Judgement): Exits {
    const exits = this.#linksOf(visit, judgement);
    const { actionLinks } = visit.outcome.content ?? {};
    if (!actionLinks || judgement.links !== 'follow' || this.#rules.followsNoLink) return exits;
    const ids = actionLinks.map((url) => this.#rules.urls.idOf(url));
    if (this.#rules.followActions) return { ...exits, follow: [...exits.follow, ...ids] };
    for (const id of ids) this.actionLinks.add(id);
    return { ...exits, nofollow: [...exits.nofollow, ...ids] };
  }

  #linksOf({ outcome, links }: StoredVisit, judgement: Judgement): Exits {
    const { site, urls, followNofollow } = this.#rules;
    const ids = (list: readonly (string | undefined)[]): number[] =>
      list.flatMap((url) => (url && site.has(url) ? urls.idOf(url) : []));
    if (judgement.links === 'none' || this.#rules.followsNoLink)
      return { follow: [], nofollow: [], redirect: ids([judgement.redirect])[0] };
    if (judgement.links === 'of-fallback')
      return { follow: links.follow.filter((id) => this.#fallbackLinks.has(id)), nofollow: [] };
    const { canonicals, alternates } = outcome.headers ?? {};
    const follow =
      canonicals || alternates
        ? [...links.follow, ...ids([...(canonicals ?? []), ...(alternates ?? []).map(({ href }) => href)])]
        : links.follow;
    if (followNofollow) return { follow: [...follow, ...links.nofollow], nofollow: [] };
    if (judgement.links === 'follow') return { follow, nofollow: links.nofollow };
    return { follow: ids([judgement.verdict.target]), nofollow: [...follow, ...links.nofollow] };
  }
}

/** For each restriction on a page, the directive that imposes it. */
export function restrictionsOf(
  { headers, content }: Pick<Outcome, 'headers' | 'content'>,
  { engine, ignoreNoindex, nowMs }: IndexingRules,
): Partial<Record<keyof Restrictions, Directive>> {
  const read = (lines: readonly string[] | undefined, source: Directive['source']): object | undefined => {
    if (!lines) return undefined;
    const found = readRestrictions(lines, engine, nowMs);
    const kept = ignoreNoindex === source || ignoreNoindex === 'all' ? { noimageindex: found.noimageindex } : found;
    return Object.fromEntries(
      Object.entries(kept).flatMap(([name, line]) => (line ? [[name, { source, line: line.slice(0, 2000) }]] : [])),
    );
  };
  return { ...read(content?.robots, 'meta'), ...read(headers?.robots, 'header') };
}
