// Says why an important page, such as the home page, is not listed, and what to try.

import type { Page, Reason } from '../core/model.ts';
import { ADVICE_BY_CAUSE } from '../http/fetch.ts';
import { originOf } from '../url/normalise.ts';

type Explain = (page: Page) => string;

const CHALLENGE = `is behind a bot challenge. ${ADVICE_BY_CAUSE.challenge}`;

const EXPLANATIONS: Partial<Record<Reason, Explain>> = {
  robots: ({ detail }) => `is barred by ${detail}. For a site of your own, pass --ignore-robots or --robots-file.`,
  noindex: ({ detail, verdict }) =>
    `is marked noindex (${detail}). On a staging host, pass --ignore-noindex ${verdict.directive?.source}.`,
  nofollow: () => 'is linked only with nofollow. Pass --follow-nofollow, or on a staging host --ignore-noindex all.',
  'out-of-scope': ({ detail }) => `is ${detail}. Pass --scope / to crawl the whole site.`,
  'not-included': () => 'matches no --include pattern. Patterns match from the start of the path, such as /blog/.',
  'soft-404': () => 'is the page that the site serves for any URL. If scripts fill it in, pass --render always.',
  duplicate: () => 'has the same bytes as the start page. If scripts fill it in, pass --render always.',
  'too-large': ({ detail }) => `is ${detail}. Raise --max-page-bytes.`,
  'not-html': ({ detail }) =>
    `is not an HTML page (${detail}). Start at a page; a list or sitemap can be given to --seeds or to build.`,
  redirect: ({ detail }) => `redirects (${detail}) and leads to no page. If the site wants cookies, pass --cookies.`,
  unreachable: ({ detail, outcome }) => `cannot be read: ${detail}. ${ADVICE_BY_CAUSE[outcome?.cause ?? 'network']}`,
  canonical: ({ url, detail, verdict }) => {
    const origin = originOf(verdict.target ?? url);
    return `names ${detail} as its canonical.${origin === originOf(url) ? '' : ` Crawl that host, or on a staging host pass --public-url ${origin}.`}`;
  },
  'http-error': ({ status, detail }) => {
    if (status === 401)
      return `asks for a password (${detail}). Pass --auth user:password or a --header, and check them if you did.`;
    if (status === 407) return `needs a password for the proxy (${detail}). Write it in --proxy.`;
    return `answers ${detail}. ${status === 403 ? 'It may want --auth, a --header or another --user-agent.' : 'Check the address.'}`;
  },
};

export function explain(page: Page): string {
  const isChallenge = page.outcome?.cause === 'challenge' || page.outcome?.content?.says === 'challenge';
  const explanation = isChallenge ? CHALLENGE : page.reason && EXPLANATIONS[page.reason]?.(page);
  return `${page.url} ${explanation ?? `is left out as ${page.reason} (${page.detail}).`}`;
}

/** `start` is where the start URL's redirects end. */
export function whyNothingIsListed(start: Page): string {
  return `No URL can be listed: ${explain(start)}`;
}

export function needsJavaScript(start: Page, linksOnSite: number): boolean {
  const { hasScripts, hasHashRoutes, isShell, rendered, says } = start.outcome?.content ?? {};
  return (
    (linksOnSite === 0 || isShell === true) &&
    hasScripts === true &&
    !rendered &&
    !hasHashRoutes &&
    says !== 'challenge'
  );
}
