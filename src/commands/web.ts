import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { CallOptions } from '../core/call.ts';
import { builtFile } from '../files/package.ts';
import { prepareFolder, writeAtomically } from '../files/write-atomically.ts';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import { runCall } from './run-call.ts';

export interface WebOptions extends CallOptions {
  /** Default: `sitemapsmith.html`. */
  file?: string | undefined;
}

export interface WebResult {
  readonly file: string;
  readonly bytes: number;
}

export function web(options: WebOptions): Promise<WebResult> {
  return runCall(COMMAND_OPTIONS.web, options, ['file'], async () => {
    const { file = 'sitemapsmith.html' } = options;
    const page = readFileSync(builtFile('pages/builder.html'));
    prepareFolder(dirname(file));
    writeAtomically(file, [page]);
    return { file, bytes: page.length };
  });
}
