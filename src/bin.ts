#!/usr/bin/env node
// `--version` answers before the command line's parser has loaded.
const args = process.argv.slice(2);
if (args.length === 1 && args[0] === '--version') process.stdout.write(`${(await import('./package.ts')).VERSION}\n`);
else await (await import('./cli/main.ts')).main(args);

export {};
