// The command runs from a bundle. Node could load its source maps, but would do so at every start.
import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { fileURLToPath } from 'node:url';
import { builtFile } from '../files/package.ts';

/** The stack trace, with each place in the bundle replaced by the place in the source. */
export function inSourceTerms(stack: string): string {
  const folder = fileURLToPath(builtFile('command/')).replace(/\W/g, '\\$&');
  const places = new RegExp(`${folder}(\\w+\\.cjs):(\\d+):(\\d+)`, 'g');
  const maps = new Map<string, SourceMap>();
  return stack.replace(places, (place, file: string, line: string, column: string) => {
    const mapFile = builtFile(`command/${file}.map`);
    if (!existsSync(mapFile)) return place;
    const map = maps.get(file) ?? new SourceMap(JSON.parse(readFileSync(mapFile, 'utf8')));
    maps.set(file, map);
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry)) return place;
    return `${fileURLToPath(new URL(entry.originalSource, mapFile))}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  });
}
