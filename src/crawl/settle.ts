// Gives every URL met its verdict, depth and referrer. This walks the stored links after the crawl,
// so that none of the three depends on which answer came first.

import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { MAX_REDIRECT_HOPS, type Verdict } from '../core/model.ts';
import { redirectTargetOf } from '../core/outcome.ts';
import { datesOf } from '../history/lastmod.ts';
import { profileHashOf } from '../history/profile.ts';
import { Column } from '../store/column.ts';
import type { StoredVisit } from '../store/visits.ts';
import { verdictInGrace } from '../trust/grace.ts';
import type { CrawlContext } from './context.ts';
import type { Exits } from './frontier.ts';
import { minorKindFinder } from './judge/minor-pages.ts';
import type { Judgement } from './judge/verdict.ts';

/**
 * Walks from each list of `seeds` in turn, starting at depth 0. A later list settles only the URLs that the earlier
 * lists did not reach.
 */
export async function settle(
  parts: CrawlContext,
  seeds: readonly (readonly number[])[],
  signal: AbortSignal,
): Promise<void> {
  const { root, gate, judge, traps, frontier, urls, visits, pages, indexing, requests, unlinked } = parts;
  const minorKindOf = minorKindFinder(parts);
  const ranks = urls.ranks();
  /**
   * A wave is a batch of URLs of one depth that are settled together. This holds the number of each URL's wave, or 0 if
   * it has none yet.
   */
  const waves = new Column();
  const referrers = new Column();
  let lastWave = 0;
  let settled = 0;

  function verdictOf(id: number, url: string, judged: Verdict | undefined): Verdict {
    const refusal = judged ? undefined : gate(url);
    if (refusal) return refusal;
    if (!parts.scope.has(url)) return { reason: 'out-of-scope', root };
    const verdict = judged ?? { reason: frontier.reasonFor(id) };
    if (verdict.reason === 'nofollow' && judge.actionLinks.has(id)) return { reason: 'excluded' };
    const mayBeTrap =
      (judged !== undefined || verdict.reason === 'trap') && (referrers.get(id) !== 0 || traps?.isOrphan(id));
    return (mayBeTrap ? traps?.verdictOf(id, url, judged !== undefined) : undefined) ?? verdict;
  }

  function judgementOf(url: string, visit: StoredVisit): Judgement {
    const judgement = judge.judge(url, visit.outcome);
    const { reason, target } = judgement.verdict;
    return reason === 'canonical' && redirectsBack(target, url, parts)
      ? judge.judge(url, visit.outcome, false)
      : judgement;
  }

  function write(id: number, depth: number): Exits | undefined {
    const url = urls.urlOf(id);
    urls.keep([id]);
    const visit = frontier.wasTaken(id) ? visits.get(id) : undefined;
    const judgement = visit && judgementOf(url, visit);
    let verdict = verdictOf(id, url, visit && judgement && verdictInGrace(judgement.verdict, visit.grace));
    if (visit && verdict.reason === null)
      verdict = unlinked.has(id) ? { reason: 'unlinked' } : { ...verdict, minor: minorKindOf(url, visit) };
    const listed = verdict.reason === null ? visit?.outcome : undefined;
    const status = (visit?.grace ?? visit?.outcome)?.status || null;
    const isCarried = visit !== undefined && requests.carries(id);
    const { digest, echoFreeDigest, fingerprint } = listed?.content ?? {};
    pages.add({ id, verdict, status, depth, isCarried }, referrers.get(id) || null, {
      digest,
      echoFreeDigest,
      fingerprint,
      profileHash: profileHashOf(visit?.outcome),
      ...datesOf(listed, indexing.nowMs),
    });
    const leadsOn = !unlinked.has(id) && !(verdict.trap && traps?.isOrphan(id));
    return visit && judgement && leadsOn ? judge.exitsOf(visit, judgement) : undefined;
  }

  /**
   * Puts a URL into `wave`, unless it already is in a wave other than `weaker`. If several pages bring it into the same
   * wave, the first of them in URL order becomes its referrer.
   */
  function claim(id: number, from: number, wave: Wave, weaker?: Wave): void {
    const holder = waves.get(id);
    if (holder === 0 || holder === weaker?.number) {
      waves.set(id, wave.number);
      referrers.set(id, from);
      wave.ids.push(id);
    } else if (holder === wave.number && ranks.get(from) < ranks.get(referrers.get(id))) referrers.set(id, from);
  }

  const newWave = (): Wave => ({ number: ++lastWave, ids: [] });
  for (const ids of seeds) {
    let wave = newWave();
    for (const id of ids) claim(id, 0, wave);
    for (let depth = 0; wave.ids.length > 0; depth++) {
      const nextLevel = newWave();
      // A redirect adds no depth, so its target forms another wave of the same level.
      while (wave.ids.length > 0) {
        const targets = newWave();
        for (const id of Int32Array.from(wave.ids).sort()) {
          if (waves.get(id) !== wave.number) continue;
          const exits = write(id, depth);
          if (exits?.redirect) claim(exits.redirect, id, targets, nextLevel);
          for (const link of exits?.follow ?? []) claim(link, id, nextLevel);
          for (const link of exits?.nofollow ?? []) if (!frontier.wasTaken(link)) claim(link, id, nextLevel);
          if (++settled % 4096 === 0) await yieldToEvents().then(() => signal.throwIfAborted());
        }
        wave = targets;
      }
      wave = nextLevel;
    }
  }
}

/** Whether a page's canonical URL redirects back to the page. If so, the canonical is ignored. */
function redirectsBack(canonical: string | undefined, page: string, { urls, frontier, visits }: CrawlContext): boolean {
  for (let url = canonical, hops = 1; url !== page; hops++) {
    const id = url === undefined ? 0 : urls.find(url);
    const visit = frontier.wasTaken(id) ? visits.get(id) : undefined;
    if (!url || !visit || hops > MAX_REDIRECT_HOPS) return false;
    url = redirectTargetOf(url, visit.outcome);
  }
  return true;
}

interface Wave {
  readonly number: number;
  readonly ids: number[];
}
