// What the tree says of a branch: its live pages, its dead URLs and its findings.
import { grouped } from '../../core/text.ts';
import type { Address, Audit, Faults, PageView } from './audit.ts';
import type { Branch } from './branches.ts';
import { placesToFix } from './faults.ts';

/** `other` is what is neither a page nor missing, such as a redirect, a file or a URL that was not requested. */
export type Sizes = Record<'live' | 'dead' | 'other' | 'notCrawled', number>;
export interface CountedBranch extends Branch, Faults, Sizes {}

export function stateOf(page: PageView | undefined): keyof Sizes {
  if (page === undefined) return 'notCrawled';
  const { reason, status } = page;
  if (reason === null) return 'live';
  if (reason === 'unreachable' || reason === 'soft-404' || (reason === 'http-error' && status !== 401)) return 'dead';
  const hasAnswered = status !== null && status >= 200 && status < 300;
  return hasAnswered && reason !== 'not-html' && reason !== 'redirect' ? 'live' : 'other';
}

export function sizesOf(audit: Audit, addresses: readonly Address[]): Sizes {
  const sizes = { live: 0, dead: 0, other: 0, notCrawled: 0 };
  for (const { place } of addresses) sizes[stateOf(audit.pages[place])]++;
  return sizes;
}

/** Such as "30 live, 4 dead, 6 other", which adds up to the URLs that the crawl met. */
export function sizesInWords(sizes: Sizes): string {
  return (['live', 'dead', 'other'] as const).map((state) => `${grouped(sizes[state])} ${state}`).join(', ');
}

/** A finding counts once in a branch, however many of its pages carry it, so that the root agrees with the verdict. */
export function counted(audit: Audit, siblings: readonly Branch[]): CountedBranch[] {
  const branches = siblings.map((branch) => ({ ...branch, ...sizesOf(audit, branch.members), errors: 0, warnings: 0 }));
  const branchAt = new Int32Array(audit.addresses.length).fill(-1);
  for (const [i, { members }] of branches.entries()) for (const { place } of members) branchAt[place] = i;
  const lastCounted = new Int32Array(branches.length);
  let serial = 0;
  for (const { severity, findings } of audit.groups) {
    const kind = severity === 'error' ? 'errors' : 'warnings';
    for (const finding of findings) {
      serial++;
      for (const place of placesToFix(finding)) {
        const i = branchAt[place] as number;
        if (i < 0 || lastCounted[i] === serial) continue;
        lastCounted[i] = serial;
        (branches[i] as CountedBranch)[kind]++;
      }
    }
  }
  return branches;
}
