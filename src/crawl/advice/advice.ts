// What a user is told after a crawl about pages that it may have missed or misread.

import type { Page } from '../../core/model.ts';
import { isBlocked } from '../../core/outcome.ts';
import { count, quote, some } from '../../core/text.ts';
import { describeFailure } from '../../core/verdict-text.ts';
import type { Warn, WarningCode } from '../../core/warnings.ts';
import { ADVICE_BY_CAUSE } from '../../http/fetch.ts';
import { hasPageWith, pagesWith } from '../../store/facts.ts';
import { explain, needsJavaScript } from '../../trust/explain.ts';
import { pathOf } from '../../url/normalise.ts';
import type { Crawled } from '../crawled.ts';
import { restrictionsOf } from '../judge/verdict.ts';
import { deadEndAdvice } from './dead-end.ts';
import type { Advice, Situation } from './situation.ts';

/** Each piece of advice under its warning code, in the order in which the user sees them. */
const ADVICE: Partial<Record<WarningCode, Advice>> = {
  'needs-javascript'({ crawled }) {
    const { page, links } = crawled.startPage();
    const message = `${page.url} has scripts but no links to the site outside its footer. If JavaScript adds them, pass --render always.`;
    return needsJavaScript(page, links) && { message, options: { render: 'always' } };
  },

  'load-more'({ crawled }) {
    const pages = crawled.hasLoadMore ? [...pagesWith(crawled.pages, 'loadMore')] : [];
    if (pages.length === 0) return undefined;
    const where = some(pages.map(({ url }) => url).sort());
    if (crawled.plan.render !== 'never')
      return `A "load more" control was still giving new links when pressing it stopped, on ${where}. Link to the later items, or name them in the site's sitemap.`;
    const message = `A "load more" control may hide links on ${where}. --render auto presses it.`;
    return { message, options: { render: 'auto' } };
  },

  'render-incomplete'({ crawled, listed, leftOut }) {
    const { page } = crawled.startPage();
    return (
      listed <= 1 &&
      !(leftOut['max-depth'] || leftOut['max-pages']) &&
      page.outcome?.content?.triesWebSocket &&
      `${page.url} opens a WebSocket, which does not work under --render. If its links come from there, that is why no other URL is listed. Have the server render its links, or give a list of its URLs to "sitemapsmith build".`
    );
  },

  'dead-end': deadEndAdvice,

  'home-unlisted'({ crawled, listed }) {
    const home = crawled.startPage().page;
    if (home.listed || listed === 0) return undefined;
    const [twin] = home.verdict.target ? crawled.pages.trail(home.verdict.target) : [];
    return !(twin?.listed && haveSameWords(twin, home)) && `The home page is not listed: ${explain(home)}`;
  },

  'fallback-page'({ crawled, leftOut }) {
    const [page] = leftOut['soft-404'] ? crawled.pages.each({ reason: 'soft-404', outcomes: true }) : [];
    if (!page || haveSameWords(page, crawled.startPage().page) || crawled.links.targetsOf(page.id).length === 0)
      return undefined;
    return `${page.url} is not listed, since the site serves the same page for any made-up URL. It may be a real page, so its links were followed. Have the site answer 404 for unknown URLs.`;
  },

  // Names only the pages that the previous run listed, so that each is reported once although later runs still request
  // it.
  unlinked({ crawled, previous }) {
    const urls = [...crawled.pages.each({ reason: 'unlinked' })].flatMap(({ id, url }) =>
      previous.wasListed(id) ? url : [],
    );
    const message = `No link leads any more to ${count(urls.length, 'page')} that the sitemap listed and the site still serves: ${some(urls)}. Add a link, or pass --keep-unlinked.`;
    return urls.length > 0 && { message, options: { keepUnlinked: true } };
  },

  incomplete: ({ leftOut: { 'max-pages': left } }) =>
    left !== undefined && `The crawl stopped at --max-pages, with ${count(left, 'known URL')} not requested.`,

  'bot-challenge': ({ crawled }) =>
    aboutFailed(crawled, isTurnedAway, (total, first) => {
      return `${couldNotBeRead(total, first)} ${ADVICE_BY_CAUSE[first.verdict.failure?.cause ?? 'challenge']}`;
    }),

  unreachable: ({ crawled }) =>
    aboutFailed(
      crawled,
      (page) => !page.listed && !isTurnedAway(page),
      (total, first) => `${couldNotBeRead(total, first)} If the server is strained, lower --rate or raise --retries.`,
    ),

  grace: ({ crawled }) =>
    aboutFailed(
      crawled,
      ({ listed, verdict }) => listed && !verdict.isReplaced,
      (total, { url }) =>
        `${count(total, 'listed page')} failed in this run, such as ${url}. A page stays listed until its third run in a row like that.`,
    ),

  'pages-replaced': ({ crawled }) =>
    aboutFailed(
      crawled,
      ({ verdict }) => verdict.isReplaced === true,
      (total, { url, verdict }) =>
        `${count(total, 'listed page')} became one and the same thing, such as ${url}: ${verdict.failure?.detail}. They stay listed as they were until their third run in a row like that. If it is not meant, fix the site.`,
    ),

  // It names only the files that `--all-files` would list.
  'unlinked-files'({ crawled: { folder, root, pages }, settings: { engine, ignoreNoindex } }) {
    const paths: string[] = [];
    for (const { url, content } of folder?.unlinkedPages((url) => pages.byUrl(url) !== undefined) ?? []) {
      const { noindex } = restrictionsOf({ content }, { engine, ignoreNoindex, nowMs: Date.now() });
      if (url.startsWith(root) && !noindex && (content?.canonicals?.[0] ?? url) === url) paths.push(pathOf(url));
    }
    const message = `No link reaches ${count(paths.length, 'HTML file')}: ${some(paths)}. Pass --all-files to start from every file.`;
    return paths.length > 0 && { message, options: { allFiles: true } };
  },

  'selector-unmatched': ({ crawled, listed, settings: { contentSelector } }) =>
    contentSelector !== undefined &&
    listed > 0 &&
    !hasPageWith(crawled.pages, 'selected') &&
    `--content-selector ${quote(contentSelector)} matches on no page, so the main text was guessed. Check it against a page's HTML as it is served.`,
};

export function advise(situation: Situation, warn: Warn): void {
  for (const [code, advice] of Object.entries(ADVICE) as [WarningCode, Advice][]) {
    const given = advice(situation);
    if (typeof given === 'string') warn(code, given);
    else if (given) warn(code, given.message, given.options && { options: given.options });
  }
}

function haveSameWords(one: Page, other: Page): boolean {
  return one.outcome?.content?.fingerprint === other.outcome?.content?.fingerprint;
}

function isTurnedAway({ verdict: { failure } }: Page): boolean {
  return failure !== undefined && isBlocked(failure);
}

/**
 * Returns the message from `wordsFor` about the failed pages that `isWanted` accepts, or undefined if there are none.
 */
function aboutFailed(
  { pages }: Crawled,
  isWanted: (page: Page) => boolean,
  wordsFor: (total: number, first: Page) => string,
): string | undefined {
  let first: Page | undefined;
  let total = 0;
  for (const page of pages.failed()) {
    if (!isWanted(page)) continue;
    first ??= page;
    total++;
  }
  return first && wordsFor(total, first);
}

function couldNotBeRead(total: number, { url, verdict }: Page): string {
  return `${count(total, 'URL')} could not be read, such as ${url} (${describeFailure(verdict.failure ?? { status: 0 })}).`;
}
