import { usageError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { declaredOnly } from '../../extract/facts/declared-only.ts';
import { didYouMean } from '../../options/resolve.ts';
import { SITEMAP_RULES } from '../../validate/findings.ts';
import { type Asked, whyNotAsked } from '../needs.ts';
import type { Rule } from '../rule.ts';
import { badListEntry } from './bad-list-entry.ts';
import { blockedForEngine } from './blocked-for-engine.ts';
import { brokenExternalLink } from './broken-external-link.ts';
import { brokenFragment } from './broken-fragment.ts';
import { brokenLink } from './broken-link.ts';
import { brokenResource } from './broken-resource.ts';
import { canonicalBroken } from './canonical-broken.ts';
import { canonicalConflict } from './canonical-conflict.ts';
import { canonicalElsewhere } from './canonical-elsewhere.ts';
import { canonicalToFirstPage } from './canonical-to-first-page.ts';
import { canonicalToOne } from './canonical-to-one.ts';
import { changedTitle } from './changed-title.ts';
import { couldNotCheck } from './could-not-check.ts';
import { deepPage } from './deep-page.ts';
import { directiveInBody } from './directive-in-body.ts';
import { directiveInsecure } from './directive-insecure.ts';
import { duplicateContent } from './duplicate-content.ts';
import { duplicateDescription } from './duplicate-description.ts';
import { duplicateTitle } from './duplicate-title.ts';
import { hreflangBroken } from './hreflang-broken.ts';
import { hreflangInvalid } from './hreflang-invalid.ts';
import { hreflangNoReturn } from './hreflang-no-return.ts';
import { linkToRedirect } from './link-to-redirect.ts';
import { lostContent } from './lost-content.ts';
import { lostMarkup } from './lost-markup.ts';
import { lostPage } from './lost-page.ts';
import { missingAlt } from './missing-alt.ts';
import { missingBase } from './missing-base.ts';
import { missingDescription } from './missing-description.ts';
import { missingH1 } from './missing-h1.ts';
import { missingTitle } from './missing-title.ts';
import { mixedContent } from './mixed-content.ts';
import { mostlyUnread } from './mostly-unread.ts';
import { needsJavascript } from './needs-javascript.ts';
import { notInSitemap } from './not-in-sitemap.ts';
import { orphan } from './orphan.ts';
import { pageTooLarge } from './page-too-large.ts';
import { placeholderText } from './placeholder-text.ts';
import { redirectChain } from './redirect-chain.ts';
import { redirectLoop } from './redirect-loop.ts';
import { redirectToHome } from './redirect-to-home.ts';
import { redirectToOne } from './redirect-to-one.ts';
import { redirectWrong } from './redirect-wrong.ts';
import { resourceBlocked } from './resource-blocked.ts';
import { serverError } from './server-error.ts';
import { siteBlocked } from './site-blocked.ts';
import { sitemapInvalid } from './sitemap-invalid.ts';
import { sitemapListsUnindexable } from './sitemap-lists-unindexable.ts';
import { sitemapMissing } from './sitemap-missing.ts';
import { slowPage } from './slow-page.ts';
import { soft404 } from './soft-404.ts';
import { stagingIndexable } from './staging-indexable.ts';
import { stagingLeak } from './staging-leak.ts';
import { structuredDataInvalid } from './structured-data-invalid.ts';
import { temporaryRedirect } from './temporary-redirect.ts';
import { trap } from './trap.ts';

/** By the harm that one finding does, the worst first. Every report keeps this order. */
export const RULES: readonly Rule[] = [
  siteBlocked,
  mostlyUnread,
  lostPage,
  redirectToHome,
  redirectToOne,
  redirectWrong,
  canonicalToOne,
  blockedForEngine,
  stagingLeak,
  brokenLink,
  soft404,
  serverError,
  redirectLoop,
  brokenResource,
  canonicalBroken,
  canonicalConflict,
  hreflangInvalid,
  hreflangNoReturn,
  hreflangBroken,
  sitemapInvalid,
  sitemapListsUnindexable,
  badListEntry,
  needsJavascript,
  couldNotCheck,
  canonicalElsewhere,
  directiveInsecure,
  stagingIndexable,
  lostContent,
  temporaryRedirect,
  lostMarkup,
  placeholderText,
  missingBase,
  resourceBlocked,
  pageTooLarge,
  directiveInBody,
  canonicalToFirstPage,
  orphan,
  structuredDataInvalid,
  changedTitle,
  trap,
  redirectChain,
  linkToRedirect,
  mixedContent,
  brokenFragment,
  brokenExternalLink,
  duplicateContent,
  duplicateTitle,
  missingTitle,
  sitemapMissing,
  notInSitemap,
  deepPage,
  slowPage,
  missingDescription,
  duplicateDescription,
  missingH1,
  missingAlt,
];

/** The names of the facts that the rules of this run need. */
export function factsFor(asked: Asked): string[] {
  const facts = RULES.flatMap((rule) => (whyNotAsked(rule, asked) ? [] : (rule.facts ?? [])));
  // Every rule that asks which pages link to a URL needs `declaredOnly`.
  return [...new Set([declaredOnly, ...facts].map(({ name }) => name))];
}

/** One config file serves `audit` and `validate`, so each accepts the other's rules. */
export function checkRuleNames(names: readonly string[]): void {
  const known = [...RULES.map(({ name }) => name), ...Object.keys(SITEMAP_RULES)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw usageError(`--ignore-rule ${quote(unknown)} is no rule.${didYouMean(unknown, known)}`);
}
