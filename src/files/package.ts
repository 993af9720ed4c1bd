import { readFileSync } from 'node:fs';

/** This file is two folders deep wherever it runs: in src/files/, dist/files/ or dist/command/. */
const ROOT = new URL('../../', import.meta.url);

/** A file that the build puts in dist/. */
export function builtFile(name: string): URL {
  return new URL(`dist/${name}`, ROOT);
}

export const VERSION: string = JSON.parse(readFileSync(new URL('package.json', ROOT), 'utf8')).version;
