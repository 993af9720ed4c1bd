// A build step: makes each folder of src/web/ that has a main.ts into one self-contained file under dist/pages/.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { creditsFor } from './credits.js';

async function bundled(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: 'iife',
    target: 'es2022',
    charset: 'utf8',
    legalComments: 'inline',
    alias: {
      'csv-parse/sync': 'csv-parse/browser/esm/sync',
      'csv-stringify/sync': 'csv-stringify/browser/esm/sync',
      // encoding-sniffer needs only the labels, and the browser has its own decoders.
      '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-browser.js',
    },
  });
  // A page travels without the package, so it carries the licences of the code inside it.
  return creditsFor(Object.keys(metafile.inputs)) + outputFiles.map(({ text }) => text.trim()).join('');
}

mkdirSync('dist/pages', { recursive: true });
for (const name of readdirSync('src/web')) {
  const folder = `src/web/${name}`;
  if (!existsSync(`${folder}/main.ts`)) continue;
  // The audit's report and the page of changes have no markup of their own.
  const markup = existsSync(`${folder}/index.html`) ? `${folder}/index.html` : 'src/web/shared/report-page.html';
  const [script, style] = await Promise.all([bundled(`${folder}/main.ts`), bundled(`${folder}/style.css`)]);
  const page = readFileSync(markup, 'utf8')
    .replace('<link rel="stylesheet" href="style.css">', () => `<style>${style}</style>`)
    // Inside a script, `<!--` changes how the parser finds its end.
    .replace('<script src="main.ts"></script>', () => `<script>${script.replaceAll('<!--', '\\x3c!--')}</script>`);
  writeFileSync(`dist/pages/${name}.html`, page);
}
