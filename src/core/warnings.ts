/** The stable name for the cause of a warning. */
export type WarningCode =
  // Pages that may be missing
  | 'dead-end'
  | 'needs-javascript'
  | 'load-more'
  | 'incomplete'
  | 'trap'
  | 'unreachable'
  | 'bot-challenge'
  | 'page-cut'
  | 'unlinked-files'
  | 'rule-skipped'
  | 'seeds-skipped'
  | 'render-late'
  | 'render-incomplete'
  | 'sitemap-not-read'
  // The site
  | 'site-moved'
  | 'home-unlisted'
  | 'fallback-page'
  | 'grace'
  | 'unlinked'
  | 'pages-replaced'
  | 'mass-change'
  | 'build-dates'
  // Items left out
  | 'extensions-dropped'
  | 'hreflang-invalid'
  | 'hreflang-dropped'
  | 'video-incomplete'
  | 'news-incomplete'
  | 'news-limit'
  // Lists
  | 'columns-guessed'
  | 'lastmod-guessed'
  | 'dates-unused'
  | 'sheets-unused'
  | 'text-passed-over'
  | 'note-in-url'
  | 'cells-ignored'
  | 'rows-left-out'
  | 'decomposed-letters'
  // Audits
  | 'compare-incomplete'
  | 'redirects-skipped'
  | 'redirects-dropped'
  // Files
  | 'stale-sitemap'
  | 'state-exposed'
  | 'state-not-saved'
  | 'previous-missing'
  | 'baidu-index'
  | 'baidu-long-url'
  | 'metrics-failed'
  | 'unwritable'
  // Other machines
  | 'quota-spent'
  | 'webhook-failed'
  | 'ping-failed'
  | 'no-worker'
  | 'no-redis'
  | 'cannot-serve'
  | 'worker-credentials'
  // Settings
  | 'selector-unmatched'
  | 'unknown-variable'
  | 'unused-site';

export type AdvisedOptions = Readonly<Record<string, boolean | number | string | readonly string[]>>;

export interface Warning {
  readonly code: WarningCode;
  readonly message: string;
  /** The options that it advises, by the config file's keys. A list also holds the values that were given. */
  readonly options?: AdvisedOptions;
}
export type Warn = (code: WarningCode, message: string, more?: Pick<Warning, 'options'>) => void;
