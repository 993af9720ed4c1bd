// Finds the pages that no link reaches any more because the page with their links is lost.

import { departureOf, type Watched } from '../audit/watch.ts';
import type { Page } from '../core/model.ts';
import type { Crawled } from '../crawl/crawled.ts';
import type { PreviousRun } from '../history/previous-run.ts';

/** Whether a lost page no longer leads to others. One that is only noindex still has its links followed. */
export function isDeadEnd({ id, listed, reason }: Page, { links }: Crawled): boolean {
  return !listed && (reason !== 'noindex' || links.targetsOf(id).length === 0);
}

/** For the id of each page that the previous run reached through a dead end and that has no link now, that dead end. */
export function cutOffBy(deadEnds: readonly Page[], previous: PreviousRun, run: Watched): Map<number, Page> {
  const cutOff = new Map<number, Page>();
  function claim(id: number, deadEnd: Page): boolean {
    if (cutOff.has(id)) return false;
    const page = run.pages.byId(id);
    const departure = departureOf(page, run);
    if (departure !== 'unlinked' && departure !== 'deleted') return false;
    if (page?.verdict.isByNewDefault) return false;
    cutOff.set(id, deadEnd);
    return true;
  }

  function exitsBefore(id: number): readonly number[] {
    const target = previous.pages?.byId(id)?.verdict.target;
    const end = target === undefined ? undefined : run.pageAt(target);
    return [...(previous.visitOf(id)?.links.follow ?? []), ...(end ? [end.id] : [])];
  }

  const withUnknownLinks = new Map<string, Page>();
  for (const deadEnd of deadEnds) {
    const visit = previous.visitOf(deadEnd.id);
    if (!previous.isComplete && (!visit?.links.follow.length || visit.hasUnknownLinks))
      for (const sign of signsOfDeadEnd(deadEnd)) withUnknownLinks.set(sign, deadEnd);
    const queue = [deadEnd.id];
    for (const source of queue) for (const id of exitsBefore(source)) if (claim(id, deadEnd)) queue.push(id);
  }
  // A sitemap or a dates file does not say what linked to what. Go by the folder, or by the line of robots.txt.
  for (const id of withUnknownLinks.size > 0 ? previous.listedIds() : []) {
    const page = run.pages.byId(id);
    if (!page || page.listed) continue;
    const deadEnd = signsOfLostPage(page)
      .map((sign) => withUnknownLinks.get(sign))
      .find(Boolean);
    if (deadEnd) claim(id, deadEnd);
  }
  return cutOff;
}

function barringLineOf({ verdict: { robotsRule } }: Page): string[] {
  return robotsRule ? [String(robotsRule.line)] : [];
}

function signsOfDeadEnd(page: Page): string[] {
  return [page.url.replace(/\/?$/, '/'), ...barringLineOf(page)];
}

/** Each folder that holds it, the nearest first, and then its line of robots.txt. */
function signsOfLostPage(page: Page): string[] {
  const folders = Array.from(page.url.matchAll(/\//g), ({ index }) => page.url.slice(0, index + 1));
  return [...folders.reverse(), ...barringLineOf(page)];
}
