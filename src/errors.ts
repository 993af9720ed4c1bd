/** A run could not finish, or refused to publish. The message names the cause and the next step. */
export class SitemapsmithError extends Error {
  override name = 'SitemapsmithError';
  /** A stable name for the cause, such as `nothing-listed`. Bad options and missing input files have `usage`. */
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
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
