// The ways to divide the pages. A chart's bar and a filter's choice are the same bucket.
import { REASONS, type Reason } from '../../core/model.ts';
import type { PageView } from './audit.ts';

type Tone = 'good' | 'error' | 'warning' | 'neutral' | 'accent';
export type Facet = 'reason' | 'depth' | 'time';
export type Facets = Record<Facet, readonly Bucket[]>;

export interface Bucket {
  readonly key: string;
  /** Under a bar, and where it stands alone. */
  readonly short: string;
  readonly label: string;
  readonly tone: Tone;
  readonly size: number;
}

const DEEPEST = 8;
const TIMES = [
  { belowMs: 100, short: '<0.1', label: 'Under 0.1 s', tone: 'accent' },
  { belowMs: 250, short: '<0.25', label: '0.1 to 0.25 s', tone: 'accent' },
  { belowMs: 500, short: '<0.5', label: '0.25 to 0.5 s', tone: 'accent' },
  { belowMs: 1000, short: '<1', label: '0.5 to 1 s', tone: 'accent' },
  { belowMs: 3000, short: '<3', label: '1 to 3 s', tone: 'warning' },
  { belowMs: Infinity, short: '3+', label: '3 s or more', tone: 'warning' },
] as const;

export const KEY_OF: Record<Facet, (page: PageView) => string> = {
  reason: ({ reason }) => reason ?? 'indexable',
  depth: ({ depth }) => String(Math.min(depth, DEEPEST)),
  time: ({ responseMs: ms }) => (ms === null ? '' : String(TIMES.findIndex(({ belowMs }) => ms < belowMs))),
};

/** Most reasons are a site's own choice, so only those that are faults get a colour. */
export function toneOf(reason: Reason | null): Tone {
  if (reason === null) return 'good';
  if (reason === 'http-error' || reason === 'unreachable') return 'error';
  return reason === 'soft-404' || reason === 'trap' || reason === 'duplicate' ? 'warning' : 'neutral';
}

export function facetsOf(pages: readonly PageView[]): Facets {
  const [reasons, depths, times] = [tally(pages, 'reason'), tally(pages, 'depth'), tally(pages, 'time')];
  const reasonBucket = (reason: Reason | null): Bucket => {
    const key = reason ?? 'indexable';
    return { key, short: key, label: key, tone: toneOf(reason), size: reasons.get(key) ?? 0 };
  };
  const leftOut = (Object.keys(REASONS) as Reason[]).filter((reason) => reasons.has(reason)).map(reasonBucket);
  return {
    reason: [reasonBucket(null), ...leftOut.sort((a, b) => b.size - a.size)],
    depth: Array.from({ length: Math.max(3, ...[...depths.keys()].map(Number)) + 1 }, (_, depth) => {
      const short = depth === DEEPEST ? `${depth}+` : `${depth}`;
      return { key: `${depth}`, short, label: `Depth ${short}`, tone: 'accent', size: depths.get(`${depth}`) ?? 0 };
    }),
    time: TIMES.map(({ short, label, tone }, i) => ({ key: `${i}`, short, label, tone, size: times.get(`${i}`) ?? 0 })),
  };
}

function tally(pages: readonly PageView[], facet: Facet): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const page of pages) {
    const key = KEY_OF[facet](page);
    sizes.set(key, (sizes.get(key) ?? 0) + 1);
  }
  return sizes;
}
