import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { COMMAND_OPTIONS } from '../options/commands.ts';
import { builtFile } from '../package.ts';
import { prepareFolder, writeAtomically } from '../publish/staging.ts';
import { type Hooks, inSession } from './session.ts';

export interface WebOptions extends Hooks {
  /** Default: `sitemapsmith.html`. */
  file?: string | undefined;
}

export interface WebResult {
  readonly file: string;
  readonly bytes: number;
}

export function web(options: WebOptions): Promise<WebResult> {
  return inSession(COMMAND_OPTIONS.web, options, ['file'], async () => {
    const { file = 'sitemapsmith.html' } = options;
    const page = readFileSync(builtFile('pages/builder.html'));
    prepareFolder(dirname(file));
    writeAtomically(file, [page]);
    return { file, bytes: page.length };
  });
}
