import { grouped } from '../text.ts';
import { pathOf } from '../url/normalise.ts';
import type { Advice } from './situation.ts';

const MAX_SEGMENTS = 4;

/** For a folder that was built for a path such as /docs/, and is read as if it were served somewhere else. */
export const basePathAdvice: Advice = ({ crawled: { folder, site, pages }, listed, leftOut }) => {
  const failed = (leftOut['http-error'] ?? 0) + (leftOut['out-of-scope'] ?? 0);
  if (!folder || failed === 0 || failed < listed - 1) return undefined;
  const found = new Map<string, number>();
  for (const reason of ['http-error', 'out-of-scope'] as const)
    for (const { url } of pages.each({ reason })) {
      const path = pathOf(url).replace(/\?.*/, '');
      const bases = Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)).slice(1, MAX_SEGMENTS + 1);
      const base = bases.find((prefix) => folder.has(path.slice(prefix.length)));
      if (base !== undefined) found.set(base, (found.get(base) ?? 0) + 1);
    }
  const [base, links = 0] = [...found].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (links * 2 <= failed + Math.max(0, listed - 1)) return undefined;
  return {
    message: `${grouped(links)} of the ${grouped(failed)} links that fail are files of this folder under the base path ${base}/. If the site is served there, pass --public-url ${site.origin}${base}/`,
    options: { publicUrl: `${site.origin}${base}/` },
  };
};
