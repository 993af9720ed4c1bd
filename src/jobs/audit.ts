import type { Evidence } from '../audit/audited.ts';
import { reportOn } from '../audit/findings.ts';
import { checkRuleNames, passes, readBaseline } from '../audit/gate.ts';
import { writeReports } from '../audit/reports/write.ts';
import { explain } from '../crawl/dead-end.ts';
import { restrictionsOf } from '../crawl/judge.ts';
import { settleDates } from '../crawl/lastmod.ts';
import { SitemapsmithError } from '../errors.ts';
import { pageReader } from '../extract/page.ts';
import type { Finding, Warn, Warning } from '../model.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import type { Given, Settings } from '../options/resolve.ts';
import { checkMinimum } from '../publish/guard.ts';
import { writePagesFile } from '../publish/tables.ts';
import { State } from '../store/state.ts';
import { UrlList } from '../store/url-list.ts';
import { count } from '../text.ts';
import { commonestOrigin, originOf, pathOf } from '../url/normalise.ts';
import type { Fetch } from '../visit/fetch.ts';
import { fetchingVisit } from '../visit/fetching.ts';
import { usingHttp } from '../visit/http.ts';
import type { Connection } from './connection.ts';
import { readOwnSitemap } from './own-sitemap.ts';
import { preflight } from './preflight.ts';
import { readProduction } from './production.ts';
import { type Hooks, inSession, type Session } from './session.ts';
import { claimState, statePathOf, warnIfExposed } from './state-file.ts';
import { type Survey, surveySite } from './survey.ts';
import { describeLeftOut, warnOfGaps } from './survey-warnings.ts';
import { type Target, targetOf } from './target.ts';

export interface AuditOptions extends Given<typeof COMMAND_OPTIONS.audit>, Hooks {
  site: string;
}

export interface AuditResult {
  /** How many URLs were met, and how many of them a sitemap would list. */
  readonly pages: number;
  readonly listed: number;
  /** The worst rule first. */
  readonly findings: readonly Finding[];
  readonly warnings: readonly Warning[];
  /** False when a finding is at or above `failOn`. */
  readonly passed: boolean;
}

type AuditSettings = Settings<typeof COMMAND_OPTIONS.audit>;

/** The rules report these themselves. */
const SAID_BY_RULES = ['trap', 'needs-javascript', 'unreachable'];

export function audit(options: AuditOptions): Promise<AuditResult> {
  return inSession(COMMAND_OPTIONS.audit, options, [], async (settings, outer) => {
    const target = targetOf(settings);
    checkRuleNames(settings.ignoreRule);
    const isKnown = settings.baseline === undefined ? undefined : readBaseline(settings.baseline);
    await preflight(target, settings);
    const warn: Warn = (code, message) => (SAID_BY_RULES.includes(code) ? undefined : outer.warn(code, message));
    const path = statePathOf('audit', target, settings);
    warnIfExposed(path, target, warn);

    return State.use(path, 'write', async (state) => {
      claimState(state, 'audit', target);
      const { survey, evidence } = await usingHttp(settings, (http) =>
        gather(state, http, target, settings, { ...outer, warn }),
      );
      const { pages, startPage, run } = survey;
      settleDates(pages, { before: undefined, runMs: survey.indexing.nowMs, force: false, warn });
      state.set('attempt', { ...run, status: 'settled' });
      state.atomically(() => survey.urls.prune());
      const { listed, leftOut } = pages.counts();
      if (settings.pages) writePagesFile(settings.pages, pages.each());
      if (listed === 0 && (startPage.reason === 'unreachable' || startPage.reason === 'http-error')) {
        throw new SitemapsmithError('unreachable', `There is nothing to audit: ${explain(startPage)}`);
      }
      warnOfGaps(survey, leftOut, target, warn);
      const report = reportOn(evidence, { ignoreRule: settings.ignoreRule, isKnown });
      writeReports(settings.report, report, settings.failOn);
      checkMinimum(listed, settings.minPages, describeLeftOut(leftOut));
      return {
        pages: report.pages,
        listed,
        findings: report.findings,
        warnings: outer.warnings,
        passed: passes(report.findings, settings.failOn),
      };
    });
  });
}

/** Crawls the site, with its own sitemap and production's pages as further starting points. */
async function gather(
  state: State,
  http: Fetch,
  target: Target,
  settings: AuditSettings,
  session: Session,
): Promise<{ survey: Survey; evidence: Evidence }> {
  const live = settings.compare === undefined ? [] : await readProduction(settings.compare, http, settings, session);
  let known: Pick<Evidence, 'sitemap' | 'production'> = {};
  let isOpenToAll = async (_url: string): Promise<boolean> => false;
  async function* lateSeeds(connection: Connection): AsyncGenerator<readonly string[]> {
    const { site, plan } = connection;
    const sitemap = await readOwnSitemap(connection, state, settings.engine, session);
    const origin = commonestOrigin(live);
    const strays = live.filter((url) => originOf(url) !== origin).length;
    if (strays > 0)
      session.warn(
        'seeds-skipped',
        `--compare lists ${count(strays, 'URL')} outside ${origin}, which cannot be checked.`,
      );
    const production = origin ? { origin, urls: new UrlList(state.db, 'production') } : undefined;
    production?.urls.add(
      live
        .splice(0)
        .filter((url) => originOf(url) === origin)
        .map((url) => site.toPublic(new URL(site.origin + pathOf(url)))),
    );
    known = { sitemap, production };
    isOpenToAll = async (url) => {
      const outcome = await fetchingVisit(http, plan, pageReader(plan.read))({ url }, undefined, session.signal);
      return (
        outcome.kind === 'page' &&
        !restrictionsOf(outcome, { engine: settings.engine, ignoreNoindex: undefined, nowMs: Date.now() }).noindex
      );
    };
    for (const list of [sitemap.urls, production?.urls]) for (const url of list?.each() ?? []) yield [url];
  }
  const extras = { images: false, videos: false, news: false, references: true };
  const survey = await surveySite(
    {
      state,
      http,
      target,
      settings,
      extras,
      lateSeeds,
      mayResume: false,
      sendsValidators: false,
      outageAdvice: 'Audit it again when it is back.',
    },
    session,
  );
  const { site, startPage } = survey;
  // Asked without credentials, since having given some does not show that the host wants any.
  const isStagingOpen =
    site.origin === site.crawledOrigin ? undefined : startPage.status === 200 && (await isOpenToAll(startPage.url));
  return { survey, evidence: { ...survey, ...known, engine: settings.engine, isStagingOpen } };
}
