// npm run bench [-- <race>… --rounds <n> --against <commit>]. Every server is on loopback.
import { execSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { timeBrowserPage } from './browser-page.js';
import { builtCommit } from './built-commit.js';
import {
  background,
  emptyFolder,
  freePort,
  generatedSite,
  here,
  measure,
  nginx,
  race,
  scratch,
  siteOf,
  stopAll,
} from './harness.js';
import { writeMovedSite } from './moved-site.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '3' }, against: { type: 'string' } },
});
const rounds = Number(values.rounds);
const node = process.execPath;
const BIN = here('../../dist/bin.js');
const OPENJDK = '/usr/share/doc/openjdk-17-jre-headless/api';

const ours = (args, cwd, bin = BIN) =>
  measure({
    command: [node, bin, ...args, '--json'],
    cwd,
    found: (json) => JSON.parse(json).listed ?? JSON.parse(json).urls,
  });
const crawl = (url, cwd, ...flags) => ours([url, '--concurrency', 16, ...flags], cwd);
const peer = (name, input) => () => measure({ command: [node, here(`peers/${name}.js`), input] });
const wget2 = (url) => () =>
  measure({
    command: ['wget2', '--recursive', '--level=0', '--spider', '--max-threads=16', '--no-hsts', url],
    found: (output) => new Set(output.match(/(?<=response 200 .*\[).*(?:\.html|\/)(?=\])/g)).size,
  });
const ratio = (label, value) => console.log(`${label}: ${value.toFixed(value < 0.1 ? 3 : 2)}`);

const olderBin = values.against && builtCommit(values.against);

/** Races the working tree against the commit of --against, if that was given. */
function raceOurs(title, times, args) {
  const older = olderBin && { [values.against]: () => ours(args(), undefined, olderBin) };
  const wall = race(title, times, { sitemapsmith: () => ours(args()), ...older });
  if (older) ratio(`Of ${values.against}`, wall.sitemapsmith / wall[values.against]);
  return wall.sitemapsmith;
}
const raceCrawl = (title, url, times = rounds) => raceOurs(title, times, () => [url, '--concurrency', 16]);
const folderArgs = (folder) => [folder, '--public-url', 'https://www.example.com', '--out', 'out'];

function listOf(count) {
  const path = join(scratch, `${count}.txt`);
  fs.writeFileSync(
    path,
    Array.from({ length: count }, (_, i) => `https://www.example.com/section-${i % 50}/page-${i}\n`).join(''),
  );
  return path;
}

const RACES = {
  async large() {
    const { url, bytesSent } = await nginx(OPENJDK);
    if (olderBin) return raceCrawl('openjdk-17-doc', url);
    const warm = emptyFolder();
    crawl(url, warm, '--format', 'txt');
    const firstBytes = await bytesSent();
    crawl(url, warm, '--format', 'txt');
    const againBytes = await bytesSent();
    const wall = race('openjdk-17-doc', rounds, {
      sitemapsmith: () => crawl(url),
      'sitemapsmith, unchanged': () => crawl(url, warm, '--format', 'txt'),
      'spider-rs': peer('spider-rs', url),
      wget2: wget2(url),
      'undici, no parsing': peer('fetch-only', join(warm, 'sitemap.txt')),
      'undici and cheerio.load': peer('plain-cheerio', url),
    });
    for (const name of ['spider-rs', 'wget2', 'undici and cheerio.load'])
      ratio(`Of ${name}`, wall.sitemapsmith / wall[name]);
    ratio('Unchanged, of the first crawl', wall['sitemapsmith, unchanged'] / wall.sitemapsmith);
    ratio('Unchanged, percent of the bytes', (100 * againBytes) / firstBytes);
  },

  async small() {
    const { url } = await nginx('/usr/share/doc/postgresql-doc-15/html');
    if (olderBin) return raceCrawl('postgresql-doc-15', url);
    const peers = {
      wget2: wget2(url),
      Crawlee: peer('crawlee', url),
      'sitemap-generator': peer('sitemap-generator', url),
    };
    const wall = race('postgresql-doc-15', rounds, { sitemapsmith: () => crawl(url), ...peers });
    for (const name of Object.keys(peers)) ratio(`Of ${name}`, wall.sitemapsmith / wall[name]);
  },

  async pages() {
    raceCrawl('20,000 small pages', await generatedSite(20_000, 0));
  },

  async wiki() {
    const url = await siteOf('wiki-site.js', 200, 20);
    const requests = async () => (await fetch(`${url}requests`, { headers: { connection: 'close' } })).text();
    let cwd;
    const contestants = {
      'sitemapsmith, first run': () => {
        cwd = emptyFolder();
        return crawl(url, cwd);
      },
      'sitemapsmith, second run': () => crawl(url, cwd),
      'spider-rs': peer('spider-rs', url),
    };
    const wall = race('A wiki of 200 articles at 20 ms', rounds, contestants);
    ratio('Second run, of spider-rs', wall['sitemapsmith, second run'] / wall['spider-rs']);
    await requests();
    for (const [name, run] of Object.entries(contestants)) {
      run();
      console.log(`Requests of ${name}: ${await requests()}`);
    }
  },

  async folder() {
    let cwd;
    const wall = race('openjdk-17-doc as a folder', rounds, {
      'First run': () => {
        cwd = emptyFolder();
        return ours(folderArgs(OPENJDK), cwd);
      },
      'Second run': () => ours(folderArgs(OPENJDK), cwd),
    });
    ratio('Second run, of the first', wall['Second run'] / wall['First run']);
  },

  async latency() {
    const wall = raceCrawl('5,000 pages at 50 ms', await generatedSite(5000, 50));
    ratio('Of the limit', (5000 * 0.05) / 16 / wall);
  },

  async million() {
    const walls = [];
    for (const pages of [100_000, 1_000_000]) {
      const [url, cwd] = [await generatedSite(pages, 0), emptyFolder()];
      walls.push(
        race(`${pages} pages`, 1, { 'First run': () => crawl(url, cwd), 'Second run': () => crawl(url, cwd) }),
      );
    }
    for (const run of ['First run', 'Second run'])
      ratio(`${run}, times that of 100,000`, walls[1][run] / walls[0][run]);
  },

  async build() {
    const list = listOf(1_000_000);
    const wall = race('A list of 1,000,000 URLs', rounds, {
      sitemapsmith: () => ours(['build', list]),
      sitemap: peer('sitemap', list),
    });
    ratio('Of sitemap', wall.sitemapsmith / wall.sitemap);
  },

  async startup() {
    const [url, folder] = [await generatedSite(10, 0), emptyFolder()];
    const names = Array.from({ length: 10 }, (_, i) => (i === 0 ? 'index.html' : `page-${i}.html`));
    const links = names
      .slice(1)
      .map((name) => `<a href="${name}">${name}</a>`)
      .join('');
    for (const name of names) fs.writeFileSync(join(folder, name), `<title>${name}</title><main>${links}</main>`);
    raceOurs('A folder of ten pages', rounds * 7, () => folderArgs(folder));
    if (olderBin) return raceCrawl('Ten pages', url, rounds * 7);
    const wall = race('Starting', rounds * 7, {
      'node -e 0': () => measure({ command: [node, '-e', '0'] }),
      '--version': () => measure({ command: [node, BIN, '--version'] }),
      'Ten pages': () => crawl(url),
    });
    for (const name of ['--version', 'Ten pages']) ratio(`${name}, times node -e 0`, wall[name] / wall['node -e 0']);
  },

  async memory() {
    const [url, cwd] = [await generatedSite(100_000, 0), emptyFolder()];
    fs.writeFileSync(
      join(cwd, 'list'),
      Array.from({ length: 50_000 }, (_, i) => `https://www.example.com/${i}/`.padEnd(1010, 'x')).join('\n'),
    );
    ours(['build', 'list'], cwd);
    race('Memory', 1, {
      'validate, 52 MB': () => ours(['validate', 'sitemap.xml'], cwd),
      'audit with an HTML report': () => ours(['audit', url, '--concurrency', 16, '--report', 'report.html']),
    });
  },

  async schedule() {
    const [line] = await once(background(node, [here('../../fixtures-site/server.js'), 0]).stdout, 'data');
    const state = join(emptyFolder(), 'state.db');
    const daemon = background(node, [
      BIN,
      'schedule',
      /http\S+/.exec(line)[0],
      '--every',
      '1ms',
      '--retries',
      0,
      '--state',
      state,
      '--out',
      emptyFolder(),
    ]);
    console.log(
      '\n1,000 scheduled runs of fixtures-site\n\n| Run | Memory MB | Most open files | State kB |\n|--:|--:|--:|--:|',
    );
    let [runs, files] = [0, 0];
    for await (const _ of createInterface({ input: daemon.stdout })) {
      files = Math.max(files, fs.readdirSync(`/proc/${daemon.pid}/fd`).length);
      if (++runs % 100 !== 0) continue;
      const kibibytes = /VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${daemon.pid}/status`, 'utf8'))[1];
      console.log(
        `| ${runs} | ${((kibibytes * 1024) / 1e6).toFixed(0)} | ${files} | ${(fs.statSync(state).size / 1000).toFixed(0)} |`,
      );
      files = 0;
      if (runs === 1000) break;
    }
  },

  async render() {
    const url = await generatedSite(200, 0, 'scripted');
    const wall = race(
      '200 static pages with a script',
      1,
      Object.fromEntries(
        ['always', 'auto'].map((mode) => [`--render ${mode}`, () => crawl(url, undefined, '--render', mode)]),
      ),
    );
    ratio('auto, of always', wall['--render auto'] / wall['--render always']);
  },

  async app() {
    const [url, told] = [await siteOf('app-site.js', 120), emptyFolder()];
    crawl(url, told, '--render', 'always', '--format', 'txt');
    const wall = race('120 pages of a single-page app', rounds, {
      sitemapsmith: () => crawl(url, undefined, '--render', 'always'),
      'Playwright, told the URLs': peer('playwright', join(told, 'sitemap.txt')),
    });
    ratio('Of Playwright', wall.sitemapsmith / wall['Playwright, told the URLs']);
  },

  page: () => timeBrowserPage(listOf(200_000)),

  async moves() {
    const [before, after] = [emptyFolder(), emptyFolder()];
    const { pages, moves } = writeMovedSite('/usr/share/doc/postgresql-doc-15/html', before, after);
    const [live, staging] = [await nginx(before), await nginx(after)];
    ours(['audit', staging.url, '--compare', live.url, '--suggest-redirects', 'map.csv', '--fail-on', 'none'], after);
    const rows = fs.readFileSync(join(after, 'map.csv'), 'utf8').trim().split('\n').slice(1);
    const suggested = rows.map((row) => row.split(',')).filter(([, to]) => to);
    const right = suggested.filter(([from, to]) => moves.get(from) === to).length;
    console.log(`Of ${pages} pages, ${moves.size} moved. ${right} of ${suggested.length} suggestions are right.`);
  },

  async workers() {
    const port = await freePort();
    const redis = `redis://127.0.0.1:${port}`;
    background('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', '']);
    const [slow, fast] = [await generatedSite(1200, 200), await generatedSite(20_000, 0)];
    await sleep(500);
    const walls = [];
    for (const [workers, more] of [
      [1, 1],
      [2, 1],
      [4, 2],
    ]) {
      for (let i = 0; i < more; i++) background(node, [BIN, 'worker', '--redis', redis, '--concurrency', 4]);
      await sleep(3000);
      walls.push(
        race(`Workers of 4 visits each: ${workers}`, 1, {
          '1,200 pages at 200 ms': () => ours([slow, '--redis', redis, '--concurrency', 32]),
        }),
      );
    }
    const [one, two, four] = walls.map((wall) => Object.values(wall)[0]);
    ratio('2 workers, times 1', one / two);
    ratio('4 workers, times 1', one / four);
    const { wall, cpu, urls } = ours([fast, '--redis', redis, '--concurrency', 64]);
    console.log(
      `Without latency: ${Math.round(urls / wall)} pages a second, and ${Math.round(urls / cpu)} for each CPU second of the coordinator`,
    );
  },
};

const unknown = positionals.find((name) => !(name in RACES));
if (unknown) throw new Error(`There is no race "${unknown}". There are: ${Object.keys(RACES).join(', ')}`);
// `npm ci` refuses the lockfile, since spider-rs names platform packages that it cannot resolve.
if (!olderBin && !fs.existsSync(here('node_modules')))
  execSync('npm install --no-save --ignore-scripts', { cwd: here('.'), stdio: 'inherit' });
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(RACES)) {
  await RACES[name]();
  await stopAll();
}
