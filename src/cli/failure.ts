// Exit codes, and what the command says when it fails.

import { type ErrorJson, errorJsonOf, SitemapsmithError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { inSourceTerms } from './stack.ts';
import type { Terminal } from './terminal.ts';

export const EXIT = { done: 0, failed: 1, usage: 2, findings: 3, SIGINT: 130, SIGTERM: 143 } as const;

export class Interrupted extends SitemapsmithError {
  readonly exitCode: number;

  constructor(signal: 'SIGINT' | 'SIGTERM') {
    super('interrupted', 'Interrupted. An unfinished crawl has changed no sitemap, and resumes when it is run again.');
    this.exitCode = EXIT[signal];
  }
}

/** Prints the error, and returns it as `--json` shows it. */
export function reportFailure(
  thrown: unknown,
  terminal: Terminal,
  verbose: boolean,
): { error: ErrorJson; exitCode: number } {
  const { code, message: cause } = errorJsonOf(thrown);
  const message = code === 'internal' ? `Unexpected failure: ${cause}. --verbose shows where.` : cause;
  terminal.error(message);
  if (verbose && thrown instanceof Error)
    terminal.aside(printable(inSourceTerms(thrown.stack?.replace(/^.*?(?=^\s+at )/ms, '') ?? '')));
  const exitCode = thrown instanceof Interrupted ? thrown.exitCode : code === 'usage' ? EXIT.usage : EXIT.failed;
  return { error: { code, message }, exitCode };
}
