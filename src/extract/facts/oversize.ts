import type { Fact } from '../fact.ts';

/** Google says "2 MB" of the uncompressed file, and not which kind of megabyte. This is the smaller. */
export const GOOGLEBOT_BYTES = 2_000_000;

/** The page's size in bytes, if it is larger than Googlebot reads. */
export const oversize: Fact<number> = {
  name: 'oversize',
  queries: [],
  read: ({ served }) => (served && served.bytes > GOOGLEBOT_BYTES ? served.bytes : undefined),
};
