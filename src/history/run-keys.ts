// Hashes of a run's options. A later run compares them with its own to decide whether it may resume that run, reuse
// what it read, or compare fingerprints with it.

import { hash } from 'node:crypto';
import { EXTRACTOR_VERSION } from '../extract/page.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import { SCOPE } from '../options/crawling.ts';
import type { Run } from '../store/state.ts';
import type { VisitPlan } from '../visit/plan.ts';

/**
 * Raise this when the same page would get another fingerprint. The next run then compares no text, and keeps the dates.
 * A dates file holds no key, so it needs a new version too.
 */
const FINGERPRINT_VERSION = 2;
/** The first version of the dates file whose fingerprints are known to be made in today's way. */
export const FIRST_COMPARABLE_DATES_FILE = 2;

const keyOf = (...values: unknown[]): string => hash('sha1', JSON.stringify(values), 'base64');

/** Two runs with the same key made their fingerprints in the same way, so those can be compared. */
export const wordsKeyOf = (contentSelector: string | undefined): string => keyOf(FINGERPRINT_VERSION, contentSelector);

export function runKeysOf(plan: VisitPlan, root: string, settings: CrawlingSettings): Run['keys'] {
  const { read, documents, maxPageBytes, render, waitFor } = plan;
  const reading = [EXTRACTOR_VERSION, read, documents, maxPageBytes, render, waitFor, settings.userAgent];
  const scope = Object.keys(SCOPE).map((name) => name !== 'minPages' && settings[name as keyof typeof SCOPE]);
  return {
    read: keyOf(reading),
    resume: keyOf(reading, root, scope, settings.revisit),
    words: wordsKeyOf(settings.contentSelector),
  };
}
