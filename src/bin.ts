#!/usr/bin/env node
import modules from 'node:module';
import { VERSION } from './files/package.ts';

const args = process.argv.slice(2);
// `--version` answers before the command has loaded.
if (args.length === 1 && args[0] === '--version') process.stdout.write(`${VERSION}\n`);
else {
  // From Node 22 on, this keeps the compiled code for the next start.
  (modules as { enableCompileCache?: () => unknown }).enableCompileCache?.();
  const { main }: typeof import('./cli/main.ts') = modules.createRequire(import.meta.url)('./command/main.cjs');
  await main(args);
}
