/** The stable name for the cause of an error. Bad options and missing input files have `usage`. */
export type ErrorCode =
  | 'usage'
  | 'interrupted'
  | 'nothing-listed'
  | 'too-few-pages'
  | 'unreachable'
  | 'redirected-away'
  | 'wrong-address'
  | 'other-site'
  | 'other-file'
  | 'outage'
  | 'asked-to-wait'
  | 'unreadable-list'
  | 'source-missing'
  | 'source-elsewhere'
  | 'source-unreadable'
  | 'part-unreadable'
  | 'invalid-entry'
  | 'entry-too-large'
  | 'too-many-parts'
  | 'transform-failed'
  | 'unwritable'
  | 'locked'
  | 'no-run'
  | 'state-damaged'
  | 'state-too-new'
  | 'sqlite-unusable'
  | 'notify-failed'
  | 'exec-failed'
  | 'browser-failed'
  | 'no-redis'
  | 'no-worker';

/** A run could not finish, or refused to publish. The message names the cause and the next step. */
export class SitemapsmithError extends Error {
  override name = 'SitemapsmithError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function usageError(message: string): SitemapsmithError {
  return new SitemapsmithError('usage', message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or library error, or an empty string. */
export function codeOf(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : '';
}

/** An error as JSON shows it. */
export interface ErrorJson {
  readonly code: ErrorCode | 'internal';
  readonly message: string;
}

export function errorJsonOf(error: unknown): ErrorJson {
  return { code: error instanceof SitemapsmithError ? error.code : 'internal', message: messageOf(error) };
}
