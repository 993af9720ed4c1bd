// A build step: bundles the command into dist/command/, split so that each job loads only its own code. Node takes longer to
// find and link several hundred modules than a small crawl takes. The library stays as tsc wrote it.
import { readFileSync, writeFileSync } from 'node:fs';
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
  outdir: 'dist/command',
  metafile: true,
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: 'none',
};

/** yargs loads its text layout at the start, although only help needs it, so that goes into a file of its own. */
const layoutOnDemand = {
  name: 'layout-on-demand',
  setup(bundler) {
    bundler.onResolve({ filter: /^(?:cliui|string-width)$/ }, ({ path }) => ({ path, namespace: 'layout' }));
    bundler.onLoad({ filter: /./, namespace: 'layout' }, ({ path }) => ({
      contents: `export default (...values) => require('./layout.cjs')['${path}'](...values);`,
    }));
    bundler.onResolve({ filter: /^\.\/layout\.cjs$/ }, ({ path }) => ({ path, external: true }));
    // The whole of cheerio is needed only for --content-selector.
    bundler.onResolve({ filter: /^cheerio$/ }, ({ path }) => ({ path, external: true }));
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
    format: 'esm',
    splitting: true,
    sourcemap: 'external',
    sourcesContent: false,
    external: installed,
    plugins: [layoutOnDemand, fromTypeScript],
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  build({
    ...SHARED,
    stdin: {
      contents: "export { default as cliui } from 'cliui'; export { default as 'string-width' } from 'string-width';",
      resolveDir: 'node_modules/yargs',
    },
    outdir: undefined,
    outfile: 'dist/command/layout.cjs',
  }),
]);
writeFileSync('dist/command/LICENSES.txt', creditsFor(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
