// Builds an earlier commit once, to race the working tree against it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { here } from './harness.js';

const SQLITE = 'node_modules/better-sqlite3';

/** Returns the path of its command. */
export function builtCommit(name) {
  const project = here('../..');
  const run = (cwd, [program, ...args], input) => execFileSync(program, args, { cwd, input, maxBuffer: 1 << 30 });
  const commit = run(project, ['git', 'rev-parse', '--verify', `${name}^{commit}`])
    .toString()
    .trim();
  const folder = join(tmpdir(), `sitemapsmith-${commit}`);
  if (!fs.existsSync(join(folder, 'built'))) {
    console.log(`Building ${name} in ${folder}`);
    fs.mkdirSync(folder, { recursive: true });
    run(folder, ['tar', '-x'], run(project, ['git', 'archive', commit]));
    run(folder, ['npm', 'ci', '--ignore-scripts']);
    // Compiling SQLite again would take minutes, and both sides should have the same one.
    fs.cpSync(join(project, SQLITE), join(folder, SQLITE), { recursive: true });
    run(folder, ['npm', 'run', 'build']);
    fs.writeFileSync(join(folder, 'built'), '');
  }
  return join(folder, 'dist/bin.js');
}
