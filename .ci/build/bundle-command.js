// A build step: bundles the command into dist/command/. Node takes longer to find and link a hundred modules than a small crawl
// takes, so the command is one file. A module in it still runs only once a job imports it. The library stays as tsc wrote it,
// except for the module that names the packages for workbooks.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { creditsFor } from './credits.js';

/** Nearly every crawl needs these. The other dependencies are loaded from where they are installed, by the jobs that need them. */
const BUNDLED = [
  '@exodus/bytes',
  'cheerio',
  'css-select',
  'css-what',
  'csv-stringify',
  'domhandler',
  'encoding-sniffer',
  'entities',
  'htmlparser2',
  'iso8601-duration',
  'leven',
  'p-queue',
  'p-timeout',
  'robots-parser',
  'undici',
  'yargs',
];
const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const installed = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED.includes(name));

const SHARED = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // An ES module would load every installed package and every part of Node at its start, whichever job it runs.
  format: 'cjs',
  metafile: true,
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: 'none',
};

const WORKBOOK_LIBRARIES = 'src/lists/workbook-libraries.ts';

/** Large parts that many runs never use. Each goes into a file of its own, so that those runs need not parse it. */
const ON_DEMAND = {
  undici: "module.exports = require('undici');",
  layout: "export { default as cliui } from 'cliui'; export { default as 'string-width' } from 'string-width';",
  workbook: `export * from ${JSON.stringify(resolve(WORKBOOK_LIBRARIES))};`,
  encodings: "module.exports = require('../@exodus/bytes/fallback/multi-byte.encodings.json');",
};

const onDemand = {
  name: 'on-demand',
  setup(bundler) {
    const leaveOut = (filter, path) => bundler.onResolve({ filter }, () => ({ path, external: true }));
    leaveOut(/^undici$/, './undici.cjs');
    leaveOut(/multi-byte\.encodings\.json$/, './encodings.cjs');
    leaveOut(/workbook-libraries\.ts$/, './workbook.cjs');
    // yargs imports its text layout at the start, although only help needs it.
    bundler.onResolve({ filter: /^(?:cliui|string-width)$/ }, ({ path }) => ({ path, namespace: 'layout' }));
    bundler.onLoad({ filter: /./, namespace: 'layout' }, ({ path }) => ({
      contents: `export default (...values) => require('./layout.cjs')['${path}'](...values);`,
    }));
    leaveOut(/^\.\/layout\.cjs$/, './layout.cjs');
    // The whole of cheerio is needed only for --content-selector.
    leaveOut(/^cheerio$/, 'cheerio');
  },
};

/**
 * These ship their TypeScript too. Compiled from that, their enums become numbers; in their own builds each is a property
 * look-up, several times for every character of a page.
 */
const fromTypeScript = {
  name: 'from-typescript',
  setup(bundler) {
    bundler.onResolve({ filter: /^(?:htmlparser2|encoding-sniffer|entities\/decode)$/ }, async ({ path, importer }) => {
      if (/[\\/]node_modules[\\/](?!htmlparser2)/.test(importer)) return undefined;
      const built = fileURLToPath(import.meta.resolve(path));
      return { path: built.replace(/dist([\\/]\w+)\.js$/, 'src$1.ts') };
    });
  },
};

const bundles = await Promise.all([
  build({
    ...SHARED,
    entryPoints: { main: 'src/cli/main.ts', thread: 'src/visit/thread.ts' },
    outdir: 'dist/command',
    outExtension: { '.js': '.cjs' },
    sourcemap: 'external',
    sourcesContent: false,
    external: installed,
    plugins: [onDemand, fromTypeScript],
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
  }),
  ...Object.entries(ON_DEMAND).map(([name, contents]) =>
    build({ ...SHARED, stdin: { contents, resolveDir: 'node_modules/yargs' }, outfile: `dist/command/${name}.cjs` }),
  ),
  build({ ...SHARED, format: 'esm', entryPoints: [WORKBOOK_LIBRARIES], outdir: 'dist/lists' }),
]);
writeFileSync('dist/command/LICENSES.txt', creditsFor(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
