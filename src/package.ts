import { readFileSync } from 'node:fs';

/** A file that the build puts in dist/. The path holds from src/ too, where the tests run. */
export function builtFile(name: string): URL {
  return new URL(`../dist/${name}`, import.meta.url);
}

export const VERSION: string = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version;
