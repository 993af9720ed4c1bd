// The command runs from a bundle. Node could load its source maps, but would do so at every start.
import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { fileURLToPath } from 'node:url';

/** The stack trace, with each place in the bundle replaced by the place in the source. */
export function inSourceTerms(stack: string): string {
  return stack.replace(/(file:\/\/\S+\.js):(\d+):(\d+)/g, (place, file: string, line: string, column: string) => {
    const mapFile = new URL(`${file}.map`);
    if (!existsSync(mapFile)) return place;
    const entry = new SourceMap(JSON.parse(readFileSync(mapFile, 'utf8'))).findEntry(
      Number(line) - 1,
      Number(column) - 1,
    );
    if (!('originalSource' in entry)) return place;
    return `${fileURLToPath(new URL(entry.originalSource, mapFile))}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  });
}
