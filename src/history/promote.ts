// Makes a finished run the one that the next run is compared with.

import type { ChangeCounts } from '../core/model.ts';
import type { Warn } from '../core/warnings.ts';
import type { CrawlingSettings } from '../options/commands.ts';
import type { SiteSitemap } from '../sources/site-sitemap/site-sitemap.ts';
import type { AlertNews } from '../store/alerts.ts';
import { recordAlerts } from '../store/alerts.ts';
import { countChanges } from '../store/listing-changes.ts';
import { forgetRemoved, pileUpChanges } from '../store/outbox.ts';
import { Pages } from '../store/pages.ts';
import { needsHistory, recordHistory } from '../store/revisits.ts';
import type { PublishedRun, Run, State } from '../store/state.ts';
import { originOf } from '../url/normalise.ts';
import { writeDatesFile } from './dates-file.ts';
import { recordEvents } from './events.ts';
import { rememberFormerPages } from './former-pages.ts';
import type { PreviousRun } from './previous-run.ts';
import { nextRecord } from './revisit.ts';

/** A URL that was added and removed again before IndexNow heard of it is forgotten after this many runs. */
const UNHEARD_RUNS = 3;

/** Hashes of this many earlier sitemaps are kept, because a site whose upload is a separate step may still serve one of them. */
const STAMPS_KEPT = 30;

export interface Promotion extends Pick<PublishedRun, 'listed' | 'sitemaps' | 'stamps'> {
  readonly siteSitemap: SiteSitemap;
  readonly run: Run;
  readonly pages: Pages;
  readonly settings: Pick<CrawlingSettings, 'dates' | 'revisit' | 'contentSelector' | 'engine' | 'ignoreRobots'>;
  readonly robotsText: string;
  readonly alerts?: AlertNews;
}

/** Writes `--dates`, makes this run the state's published one, and forgets the one before. Returns null for a first run. */
export function promote(state: State, previous: PreviousRun, promotion: Promotion, warn: Warn): ChangeCounts | null {
  const { run, pages, settings, robotsText, alerts, siteSitemap, ...written } = promotion;
  const siteSitemaps = siteSitemap.records;
  const earlierStamps = [...new Set([...siteSitemap.ourStamps, ...(previous.sitemaps?.ourStamps ?? [])])];
  const files = {
    ...written,
    siteSitemaps,
    earlierStamps: earlierStamps.slice(0, STAMPS_KEPT + siteSitemap.ourStamps.length),
  };
  const last = previous.published;
  const gone = rememberFormerPages(state, pages, previous, run.progressAt);
  const { dates, contentSelector } = settings;
  const datesStamps =
    dates === undefined
      ? []
      : [
          previous.datesStamp,
          writeDatesFile(
            dates,
            pages,
            { contentSelector, madeUpDenial: run.madeUpDenial, siteSitemaps, ourStamps: siteSitemap.ourStamps },
            warn,
          ),
        ];
  return state.atomically(() => {
    const serial = (last?.serial ?? 0) + 1;
    const url = `${originOf(run.root)}/robots.txt`;
    const robots = settings.ignoreRobots ? undefined : { url, text: robotsText, engine: settings.engine };
    pages.forgetUnusedVisits();
    recordEvents(state, { serial, listed: files.listed, pages, previous, robots });
    if (alerts) recordAlerts(state.db, serial, alerts);
    const changes = countChanges(state.db, serial);
    pileUpChanges(state.db, serial, gone);
    forgetRemoved(state.db, serial - UNHEARD_RUNS);
    if (settings.revisit !== undefined || needsHistory(pages))
      recordHistory(pages, last && new Pages(state.db, last.slot), (record, news) =>
        nextRecord(record, news, run.progressAt, (last ?? run).progressAt),
      );
    const changedSerial = changes.added + changes.changed + changes.removed > 0 ? serial : (last?.changedSerial ?? 0);
    const hadBaseline = previous.pages !== undefined;
    state.set('published', { ...run, ...files, status: 'settled', serial, changedSerial, hadBaseline, datesStamps });
    state.set('attempt', undefined);
    if (last) state.emptySlot(last.slot);
    state.urls.prune();
    return hadBaseline ? changes : null;
  });
}
