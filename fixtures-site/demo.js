// `npm run demo`: serves the fixtures site, and runs the built command against it in a temporary folder.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveFixtures } from './server.js';

const BIN = fileURLToPath(new URL('../dist/bin.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'sitemapsmith-demo-'));
const site = await serveFixtures();

async function run(...args) {
  console.log(`\n$ sitemapsmith ${args.join(' ')}\n`);
  const [code] = await once(spawn(process.execPath, [BIN, ...args], { cwd: folder, stdio: 'inherit' }), 'exit');
  if (code !== 0) process.exit(1);
}

await run(site.url, '--retries', '0', '--report', 'report.html');
await run('why', '/shop/teapot?colour=blue');
site.close();
console.log(
  `\n$ head -9 sitemap.xml\n\n${readFileSync(join(folder, 'sitemap.xml'), 'utf8').split('\n', 9).join('\n')}`,
);
console.log(`\nThe sitemap, and report.html with the site's faults, are in ${folder}`);
