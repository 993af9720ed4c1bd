// Before a page's new text counts as a change, some pages are requested again, to see whether they differ from themselves.

import { eachAtOnce } from '../core/each-at-once.ts';
import type { Content } from '../core/outcome.ts';
import { packPassages, RESTLESS, unpackPassages } from '../extract/facts/passages.ts';
import { comparePage } from '../history/compare.ts';
import { formerPagesById } from '../history/former-pages.ts';
import { type Passages, RestlessPassages } from '../history/restless.ts';
import { ASKED_TWICE } from '../history/revisit.ts';
import { PageDates } from '../store/page-dates.ts';
import { listedPairs } from '../store/page-pairs.ts';
import { type StoredVisit, Visits } from '../store/visits.ts';
import { isPageAt } from '../trust/sameness.ts';
import { VISITS_AT_ONCE } from './answers.ts';
import type { CrawlContext } from './context.ts';

/** A restless page may give the same answer by chance, so one that still seems edited is requested up to this many times. */
const MOST_REQUESTS = 4;

/** A listed page whose fingerprint is not the one that it was last listed with, or a new page, which has none. */
interface Suspect {
  readonly id: number;
  readonly oldFingerprint: string | undefined;
  requests: number;
  /** It has differed from itself in this run. */
  isRestless: boolean;
}

/** After settling. A page that differs from the previous run only in restless text keeps that run's fingerprint. */
export async function discountRestlessText(context: CrawlContext): Promise<void> {
  const { pages, previous, visits, urls, requests, askAgain } = context;
  if (context.folder || !previous.pages) return;
  const restless = new RestlessPassages();
  const now = ({ id }: Suspect): Passages => passagesIn(visits.get(id));
  const before = ({ id }: Suspect): Passages => passagesIn(previous.visitOf(id));

  const request = (suspects: readonly Suspect[]): Promise<void> =>
    eachAtOnce(suspects, VISITS_AT_ONCE, async (suspect) => {
      const url = urls.urlOf(suspect.id);
      const outcome = await askAgain(url);
      suspect.requests++;
      if (isPageAt(url, outcome) && restless.learn(now(suspect), passagesIn({ outcome }))) suspect.isRestless = true;
    });

  function isEdited(suspect: Suspect): boolean {
    const [was, is] = [before(suspect), now(suspect)];
    if (was.join() === is.join()) return !was.includes(RESTLESS) && !previous.visitOf(suspect.id)?.keepsOldFingerprint;
    if (!suspect.isRestless && !restless.isInAny(was) && !restless.isInAny(is)) return true;
    // A dates file has only the title of a page that was steady, so this once an edit of its text cannot be told.
    return was.length > 1 ? restless.isEdited(was, is) : was.length === 1 && restless.isEdited(was, is.slice(0, 1));
  }

  const needsMoreAnswers = (suspect: Suspect): boolean =>
    (suspect.isRestless || before(suspect).includes(RESTLESS)) && isEdited(suspect);

  const { suspects, newPages } = suspectsOf(context);
  const hasRestless = (): boolean => suspects.some(({ isRestless }) => isRestless);
  if (suspects.length === 0) return;
  const allowed = requests.isSample ? ASKED_TWICE.inASample : ASKED_TWICE.usually;
  const sample = spreadOver(suspects, allowed);
  // Where few pages have changed, the requests that are left go to the same ones again.
  const rounds = Math.min(MOST_REQUESTS, Math.floor(allowed / sample.length));
  for (let round = 0; round < rounds && !hasRestless(); round++) await request(sample);
  const isSteady = !hasRestless() && !new Visits(pages.db, previous.pages.slot).hasRestless();
  if (!isSteady) await request([...suspects.filter(({ requests }) => requests === 0), ...newPages]);
  for (let round = 1; round < MOST_REQUESTS && !isSteady; round++) await request(suspects.filter(needsMoreAnswers));

  const dates = new PageDates(pages);
  // A new page's restless passages are masked too, so that a dates file has them for the next run.
  for (const suspect of isSteady ? suspects : [...suspects, ...newPages]) {
    const visit = visits.get(suspect.id) as StoredVisit;
    const keepsOldFingerprint = (suspect.oldFingerprint !== undefined && !isEdited(suspect)) || undefined;
    if (isSteady && !keepsOldFingerprint) continue;
    const content = visit.outcome.content as Content;
    const fingerprint = (keepsOldFingerprint && suspect.oldFingerprint) || content.fingerprint;
    const masked = restless.masked(now(suspect));
    const outcome = { ...visit.outcome, content: { ...content, fingerprint, passages: packPassages(masked) } };
    const isRestless = suspect.isRestless || masked.includes(RESTLESS) || undefined;
    visits.put(suspect.id, { ...visit, outcome, keepsOldFingerprint, isRestless });
    dates.setFingerprint(suspect.id, fingerprint);
  }
}

function suspectsOf({ pages, previous, visits, indexing }: CrawlContext): Record<'suspects' | 'newPages', Suspect[]> {
  const [suspects, newPages]: [Suspect[], Suspect[]] = [[], []];
  const returning = formerPagesById(previous, indexing.nowMs);
  const pairs = previous.canCompareText ? listedPairs(pages, previous.pages, 'with another fingerprint') : [];
  for (const { id, before, after, isCarried } of pairs) {
    const oldFingerprint = (before ?? returning.get(id))?.fingerprint ?? undefined;
    const isSame = oldFingerprint && !comparePage({ reason: null, fingerprint: oldFingerprint }, after).hasNewContent;
    if (isCarried || isSame || visits.get(id)?.outcome.content?.passages === undefined) continue;
    (oldFingerprint ? suspects : newPages).push({ id, oldFingerprint, requests: 0, isRestless: false });
  }
  return { suspects, newPages };
}

function passagesIn(visit: Pick<StoredVisit, 'outcome'> | undefined): Passages {
  return unpackPassages(visit?.outcome.content?.passages ?? '');
}

/** At most `count` of the items, evenly spread, since neighbours tend to have one template. */
function spreadOver<T>(items: readonly T[], count: number): T[] {
  const step = Math.max(1, (items.length - 1) / (count - 1));
  return Array.from({ length: Math.min(count, items.length) }, (_, i) => items[Math.round(i * step)] as T);
}
