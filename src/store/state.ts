import { chmodSync, copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ExtensionName } from '../core/entry.ts';
import { SitemapsmithError } from '../core/errors.ts';
import type { SearchEngine } from '../core/model.ts';
import type { SiteAddress } from '../url/site.ts';
import { type Db, explainStateError, type Opened, openForReading, openForWriting, parseRow } from './database.ts';
import { SLOT_TABLES } from './schema.ts';
import type { SitemapRecord } from './site-entries.ts';
import { Urls } from './urls.ts';

/** Which job a state belongs to. */
export interface Job {
  readonly kind: 'crawl' | 'audit';
  readonly site: string;
  readonly ranAt: number;
}

/** How a site's pages must be read, as far as the site itself decides that and not the options. */
export interface SiteNeeds {
  /** Its start page is an app's shell. */
  readonly isRendered: boolean;
  /** Its own sitemap has these. */
  readonly extensions: readonly ExtensionName[];
}

export interface Run {
  readonly slot: 0 | 1;
  /** `crawling` can be resumed; `settled` has verdicts. */
  readonly status: 'crawling' | 'settled';
  readonly address: SiteAddress;
  readonly root: string;
  /** Where the start URL had moved to, as a crawled URL. */
  readonly start: string;
  readonly progressAt: number;
  readonly needs?: SiteNeeds;
  /** What the made-up URL answered, as `Outcome.denial`, if that was a 403. */
  readonly madeUpDenial?: number | undefined;
  /** Its `--revisit` sample looked wrong, so it asks for every page. */
  readonly asksForAll?: boolean | undefined;
  /** Hashes of the options that must be equal to resume this run, to reuse what it read, and to compare its fingerprints. */
  readonly keys: { readonly resume: string; readonly read: string; readonly words: string };
}

export interface PublishedRun extends Run {
  /** Counts the published runs, from 1. */
  readonly serial: number;
  /** The serial of the last run that added, changed or removed a URL. */
  readonly changedSerial: number;
  /** False for a first run, which has no changes. */
  readonly hadBaseline: boolean;
  readonly listed: number;
  /** The addresses to submit: the sitemap or index, then the news sitemap if there is one. */
  readonly sitemaps: readonly string[];
  /** A hash of each file, to tell that the files in the destination are still this run's. */
  readonly stamps: Readonly<Record<string, string>>;
  /** The stamps of the sitemap or index in the runs before, the latest first. */
  readonly earlierStamps?: readonly string[];
  readonly siteSitemaps: readonly SitemapRecord[];
  /** It may list kinds of page that today's defaults leave out. */
  readonly hasOlderDefaults?: true;
  /** Hashes of the `--dates` file, as this run found it and as it left it. */
  readonly datesStamps?: readonly (string | undefined)[];
}

/** The robots.txt that the published run read, and the engine that it was for. */
export interface StoredRobots {
  readonly text: string;
  readonly engine: SearchEngine;
}

interface Meta {
  robots: StoredRobots;
  job: Job;
  attempt: Run;
  published: PublishedRun;
}

const COMMIT_EVERY_MS = 250;

/** One job's SQLite file. */
export class State {
  /** Empty for a state that lasts only until it is closed. */
  readonly path: string;
  readonly db: Db;
  readonly close: () => void;
  #urls: Urls | undefined;

  private constructor(path: string, { db, close }: Opened) {
    this.path = path;
    this.db = db;
    this.close = close;
  }

  /** Only one writer gets in at a time. Without a path, nothing is kept. */
  static open(path: string | undefined = '', mode: 'read' | 'write'): State {
    return new State(path, mode === 'read' ? openForReading(path) : openForWriting(path));
  }

  /** Runs `work` on the state and closes it. */
  static async use<T>(
    path: string | undefined,
    mode: 'read' | 'write',
    work: (state: State) => T | Promise<T>,
  ): Promise<T> {
    const state = State.open(path, mode);
    try {
      return await work(state);
    } catch (error) {
      throw state.explain(error);
    } finally {
      state.close();
    }
  }

  /** Runs `work` on a copy, so that a state of an older format is not migrated. */
  static async useCopy<T>(path: string, work: (state: State) => T | Promise<T>): Promise<T> {
    const folder = mkdtempSync(join(tmpdir(), 'sitemapsmith-'));
    const copy = join(folder, 'state.db');
    try {
      for (const ending of ['', '-wal']) if (existsSync(path + ending)) copyFileSync(path + ending, copy + ending);
      chmodSync(copy, 0o600);
      return await State.use(copy, 'write', work);
    } catch (error) {
      throw error instanceof SitemapsmithError
        ? new SitemapsmithError(error.code, error.message.replaceAll(copy, path))
        : error;
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Read from the file at the first use. */
  get urls(): Urls {
    this.#urls ??= new Urls(this.db);
    return this.#urls;
  }

  explain(error: unknown): unknown {
    return explainStateError(this.path, error);
  }

  get<Key extends keyof Meta>(key: Key): Meta[Key] | undefined {
    const json = this.db.prepare('SELECT value FROM meta WHERE key = ?').pluck().get(key) as string | undefined;
    return json === undefined ? undefined : parseRow<Meta[Key]>(json);
  }

  set<Key extends keyof Meta>(key: Key, value: Meta[Key] | undefined): void {
    if (value === undefined) this.db.prepare('DELETE FROM meta WHERE key = ?').run(key);
    else this.db.prepare('REPLACE INTO meta VALUES (?, ?)').run(key, JSON.stringify(value));
  }

  /** The latest run that has verdicts, published or not. */
  latest(): Run | undefined {
    const attempt = this.get('attempt');
    return attempt?.status === 'settled' ? attempt : this.get('published');
  }

  atomically<T>(work: () => T): T {
    return this.db.transaction(work)();
  }

  emptySlot(slot: 0 | 1): void {
    for (const table of SLOT_TABLES) this.db.exec(`DELETE FROM ${table}_${slot}`);
  }

  /** Gathers the writes of `work` into a few large transactions. What was written is kept even when `work` fails. */
  async batched<T>(work: () => Promise<T>, hooks: { beforeCommit(): void; onError(error: unknown): void }): Promise<T> {
    const commit = (): void => {
      hooks.beforeCommit();
      if (this.db.inTransaction) this.db.exec('COMMIT');
    };
    this.db.exec('BEGIN');
    const timer = setInterval(() => {
      try {
        commit();
        this.db.exec('BEGIN');
      } catch (error) {
        hooks.onError(error);
      }
    }, COMMIT_EVERY_MS);
    try {
      return await work();
    } finally {
      clearInterval(timer);
      commit();
    }
  }
}
