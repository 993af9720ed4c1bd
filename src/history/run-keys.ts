// Hashes of the options that must be equal for one run to build on another.

import { hash } from 'node:crypto';
import { EXTRACTOR_VERSION } from '../extract/page.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import { SCOPE } from '../options/crawling.ts';
import type { Run } from '../store/state.ts';
import type { VisitPlan } from '../visit/plan.ts';

/** How fingerprints are made. It changes less often than the extractor, and 1 is how format 1 of the state made them. */
const FINGERPRINT_VERSION = 2;

const keyOf = (...values: unknown[]): string => hash('sha1', JSON.stringify(values), 'base64');

export function runKeysOf(plan: VisitPlan, root: string, settings: CrawlingSettings): Run['keys'] {
  const { read, documents, maxPageBytes, render, waitFor } = plan;
  const reading = [EXTRACTOR_VERSION, read, documents, maxPageBytes, render, waitFor, settings.userAgent];
  const scope = Object.keys(SCOPE).map((name) => name !== 'minPages' && settings[name as keyof typeof SCOPE]);
  return {
    read: keyOf(reading),
    resume: keyOf(reading, root, scope, settings.revisit),
    words: keyOf(FINGERPRINT_VERSION, settings.contentSelector),
  };
}

/** How an earlier run made its fingerprints: as this run does, as format 1 of the state did, or from another part of each page. */
export type Fingerprints = 'same' | 'format-1' | 'other';

/** Whether the fingerprints of a run with this `words` key can be compared with those that are made now. */
export function fingerprintsOf(words: string | undefined, contentSelector: string | undefined): Fingerprints {
  if (words === keyOf(FINGERPRINT_VERSION, contentSelector)) return 'same';
  return words === keyOf(1, contentSelector) ? 'format-1' : 'other';
}
