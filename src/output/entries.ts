// Turns listed pages into sitemap entries.

import type { Call } from '../core/call.ts';
import type { Alternate, Entry, Extensions, MobileType } from '../core/entry.ts';
import type { Page } from '../core/model.ts';
import { alternatesOf } from '../core/outcome.ts';
import type { Crawled } from '../crawl/crawled.ts';
import { factIn } from '../extract/fact.ts';
import { images } from '../extract/facts/images.ts';
import { videos } from '../extract/facts/videos.ts';
import type { CrawlSettings } from '../options/commands.ts';
import { fitAlternate, fitImages, fitVideo } from '../sitemap/extensions.ts';
import { SiteEntries } from '../store/site-entries.ts';
import { showUnicode } from '../url/escapes.ts';
import { Omissions } from './omissions.ts';
import { checkedTransform, transformPages } from './transform.ts';

/** `transformEntry` has run by the time this resolves, so the counts of `pages` are then final. */
export async function entriesOf(crawled: Crawled, settings: CrawlSettings, call: Call): Promise<Iterable<Entry>> {
  const { pages } = crawled;
  const { changefreq, priority, hreflang, keepUnicode, transformEntry } = settings;
  const mobile = settings.mobile ?? (settings.engine === 'baidu' ? 'auto' : 'none');
  const spell = keepUnicode ? showUnicode : (url: string): string => url;
  const omissions = new Omissions();
  if (hreflang || transformEntry) pages.indexUrls();

  const siteEntries = crawled.siteSitemap.extensions.length > 0 ? SiteEntries.of(pages) : undefined;
  /** What the site's own sitemap has for a page beyond what the page itself gives. */
  const inSitemap = ({ id }: Page): Extensions => siteEntries?.get(id)?.extensions ?? {};
  const declaredBy = (page: Page): readonly Alternate[] => inSitemap(page).hreflang ?? alternatesOf(page);

  function entryOf(page: Page): Entry {
    const { url, outcome } = page;
    // A page in its grace may hold the facts that an earlier run asked for.
    const pageImages = settings.images
      ? [...(factIn(outcome?.content, images) ?? []), ...(inSitemap(page).images ?? [])]
      : undefined;
    const pageVideos = settings.videos ? (factIn(outcome?.content, videos) ?? inSitemap(page).videos) : undefined;
    return {
      loc: spell(url),
      lastmod: page.lastmod ?? undefined,
      changefreq,
      priority,
      mobile: mobile === 'auto' ? mobileTypeOf(page) : mobile === 'none' ? undefined : mobile,
      alternates: hreflang
        ? reciprocal(page, crawled, declaredBy, omissions).map((link) => ({ ...link, href: spell(link.href) }))
        : undefined,
      images: pageImages?.length && outcome && crawled.allowsImages(outcome) ? fitImages(pageImages) : undefined,
      videos: pageVideos?.flatMap((video) => omissions.keep(fitVideo(video, url), 'video-incomplete', url)),
    };
  }

  const transformed =
    transformEntry &&
    (await transformPages(pages, entryOf, checkedTransform(transformEntry, keepUnicode, call.signal)));
  return (function* (): Generator<Entry> {
    const outcomes = hreflang || settings.images || settings.videos || mobile === 'auto';
    if (transformed) yield* transformed;
    else for (const page of pages.each({ reason: null, outcomes })) yield entryOf(page);
    omissions.report(call.warn);
  })();
}

function mobileTypeOf({ outcome }: Page): MobileType | undefined {
  const { device, responsive } = outcome?.content ?? {};
  if (device) return device === 'pc' ? undefined : device;
  if (outcome?.headers?.variesByAgent) return 'htmladapt';
  return responsive ? 'pc,mobile' : undefined;
}

/** Google reads only pairs that name each other, and wants each page to name itself. Other sites cannot be checked. */
function reciprocal(
  page: Page,
  { pages, site }: Crawled,
  declaredBy: (page: Page) => readonly Alternate[],
  omissions: Omissions,
): Alternate[] {
  const declared = declaredBy(page).flatMap((link) => omissions.keep(fitAlternate(link), 'hreflang-invalid', page.url));
  const namesForThisPage: Alternate[] = [];
  const kept = declared.filter(({ href }) => {
    if (href === page.url || !site.has(href)) return true;
    const other = pages.byUrl(href);
    const back = other?.listed
      ? declaredBy(other).filter((link) => link.href === page.url && typeof fitAlternate(link) !== 'string')
      : [];
    namesForThisPage.push(...back);
    if (back.length === 0)
      omissions.keep(
        other?.listed ? 'an alternate that does not link back' : 'an alternate that is not listed',
        'hreflang-dropped',
        page.url,
      );
    return back.length > 0;
  });
  const namesItself = kept.some(({ href, hreflang }) => href === page.url && hreflang.toLowerCase() !== 'x-default');
  const byLanguage = new Map<string, Alternate>();
  for (const link of namesItself ? kept : [...kept, ...namesForThisPage]) {
    if (!byLanguage.has(link.hreflang.toLowerCase())) byLanguage.set(link.hreflang.toLowerCase(), link);
  }
  return [...byLanguage.values()];
}
