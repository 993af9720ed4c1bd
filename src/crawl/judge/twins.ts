// Many sites serve each page a second time under a prefix, as /index.php/about or /en/about beside /about.

import { append } from '../../core/append.ts';
import type { Page } from '../../core/model.ts';
import { alternatesOf } from '../../core/outcome.ts';
import { pagesWithSameWords } from '../../store/duplicates.ts';
import type { QueuedUrl } from '../../store/urls.ts';
import type { CrawlContext } from '../context.ts';

/** Fewer pages may be alike by chance. */
const MIN_TWINS = 3;
const MAX_SEGMENTS_OF_A_PREFIX = 2;

interface Pair {
  readonly plain: QueuedUrl;
  readonly prefixed: QueuedUrl;
}

/** Of each page and its twins, those stay that the site's sitemap names, or else the one that is its own alternate, or else the plain one. */
export function dropTwins({ pages, root, siteSitemap }: Pick<CrawlContext, 'pages' | 'root' | 'siteSitemap'>): void {
  const pairsByPrefix = new Map<string, Pair[]>();
  for (const group of pagesWithSameWords(pages)) {
    const byUrl = new Map(group.map((page) => [page.url, page]));
    for (const prefixed of group)
      for (const { prefix, rest } of splitsOf(prefixed.url.slice(root.length))) {
        const plain = byUrl.get(root + rest);
        if (plain) append(pairsByPrefix, prefix, { plain, prefixed });
      }
  }

  const pageOf = ({ id }: QueuedUrl): Page => pages.byId(id) as Page;
  const twinsOf = new Map<QueuedUrl, QueuedUrl[]>();
  for (const pairs of pairsByPrefix.values()) {
    const twins =
      pairs.length < MIN_TWINS ? [] : pairs.filter((pair) => areTwins(pageOf(pair.plain), pageOf(pair.prefixed)));
    for (const { plain, prefixed } of twins.length < MIN_TWINS ? [] : twins) append(twinsOf, plain, prefixed);
  }
  for (const [plain, twins] of twinsOf) {
    const all = [plain, ...twins.sort((a, b) => (a.url < b.url ? -1 : 1))].map(pageOf).filter(({ listed }) => listed);
    const kept = all.find(({ id }) => siteSitemap.names(id)) ?? all.find((page) => names(page, page)) ?? all[0];
    for (const { id } of all)
      if (id !== kept?.id && !siteSitemap.names(id))
        pages.setVerdict(id, { reason: 'duplicate', target: kept?.url, isTwin: true });
  }
}

/** Each way to take whole segments off the start of a path. */
function* splitsOf(path: string): Generator<{ prefix: string; rest: string }> {
  const [folders = '', query = ''] = path.split(/(\?.*)/);
  const segments = folders.split('/');
  for (let n = 1; n <= MAX_SEGMENTS_OF_A_PREFIX && segments[n - 1]; n++)
    yield { prefix: segments.slice(0, n).join('/'), rest: segments.slice(n).join('/') + query };
}

/** Pages without words have nothing to be compared by, and alternates are meant for different readers. */
function areTwins(one: Page, other: Page): boolean {
  return Boolean(one.outcome?.content?.textHash) && !(names(one, other) && names(other, one));
}

function names(page: Page, { url }: Page): boolean {
  return alternatesOf(page).some(({ href }) => href === url);
}
