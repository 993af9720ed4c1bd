import { readFileSync } from 'node:fs';

/** This file runs from src/ in tests, from dist/ in the library, and from dist/command/ in the command. */
const ROOT = new URL(/\/dist\/command\/[^/]+$/.test(import.meta.url) ? '../../' : '../', import.meta.url);

/** A file that the build puts in dist/. */
export function builtFile(name: string): URL {
  return new URL(`dist/${name}`, ROOT);
}

export const VERSION: string = JSON.parse(readFileSync(new URL('package.json', ROOT), 'utf8')).version;
