// Hashes of the options that must be equal for one run to build on another.

import { hash } from 'node:crypto';
import { wasMisreadBefore } from '../extract/misread-selectors.ts';
import { EXTRACTOR_VERSION } from '../extract/page.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import { SCOPE } from '../options/crawling.ts';
import type { Run } from '../store/state.ts';
import type { VisitPlan } from '../visit/plan.ts';

/**
 * How fingerprints are made, which changes less often than the extractor. Format 1 of the state had version 1. Version 3
 * differs from 2 only for the selectors that were misread before it.
 */
export function fingerprintVersionFor(contentSelector: string | undefined): number {
  return contentSelector !== undefined && wasMisreadBefore(contentSelector) ? 3 : 2;
}

const keyOf = (...values: unknown[]): string => hash('sha1', JSON.stringify(values), 'base64');

const wordsKeyOf = (selector: string | undefined): string => keyOf(fingerprintVersionFor(selector), selector);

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

/** How an earlier run made its fingerprints: as this run does, as format 1 of the state did, or from another part of each page. */
export type Fingerprints = 'same' | 'format-1' | 'other';

/** Whether the fingerprints of a run with this `words` key can be compared with those that are made now. */
export function fingerprintsOf(words: string | undefined, contentSelector: string | undefined): Fingerprints {
  if (words === wordsKeyOf(contentSelector)) return 'same';
  return words === keyOf(1, contentSelector) && fingerprintVersionFor(contentSelector) === 2 ? 'format-1' : 'other';
}
