import { crc32 } from 'node:zlib';
import type { Outcome, Profile } from '../core/outcome.ts';
import { canonicalsOf } from '../core/outcome.ts';

/** Undefined for what is not an HTML page, and for a visit that holds too little to be compared. */
export function profileOf(outcome: Outcome | undefined): Profile | undefined {
  if (outcome?.kind !== 'page' || outcome.content?.words === undefined) return undefined;
  const { title, alternates, words, textHash, description, schemas = { main: [], all: [] } } = outcome.content;
  return {
    title,
    canonical: canonicalsOf(outcome)[0],
    hasHreflang: Boolean(alternates?.length || outcome.headers?.alternates?.length),
    body: { words, textHash, description, types: schemas },
  };
}

/** Stored beside a page's verdict, so that only the pages that differ need be read to compare two runs. */
export function profileHashOf(outcome: Outcome | undefined): number | undefined {
  const profile = profileOf(outcome);
  return profile && crc32(JSON.stringify(profile));
}
