// Forty runs of a site that changes by seeded chance. After each, the sitemap, its dates, the alerts and the history must be those
// of a simple model.
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diff } from '../../src/index.ts';
import { failure, job, pathOf, tagsIn } from '../support/jobs.ts';
import { a, prose, times } from '../support/server.ts';

const DAY_MS = 86_400_000;
const START_MS = Date.UTC(2024, 5, 1, 12);
const RUNS = 40;
const EVENTS = ['edit', 'edit', 'retitle', 'add', 'delete', 'noindex', 'index', 'stale copy', 'deploy', 'nothing'];
/** What happens once, by run. */
const MILESTONES = { 6: 'serve our file', 11: 'draw quotations', 17: 'break', 23: 'move', 31: 'shrink' };

const dayOf = (ms) => new Date(ms).toISOString().slice(0, 10);
const instantOf = (ms) => new Date(ms).toISOString().replace('.000', '');

class Shop {
  pages = new Map();
  host = 'shop.test';
  deployedAt = START_MS - 9 * DAY_MS;
  serial = 0;
  constructor() {
    times(50, () => this.add('2024-01-01'));
  }

  /** Every second page gives its own date. */
  add(day) {
    const n = ++this.serial;
    const ownDate = n % 2 ? day : undefined;
    this.pages.set(`/p/${n}`, { title: `Page ${n}`, text: prose(n), ownDate, lastmod: ownDate });
    return `/p/${n}`;
  }

  listed() {
    return ['/', ...[...this.pages].filter(([, page]) => !page.isNoindex).map(([path]) => path)].sort();
  }

  fetch = async (request) => {
    const { host, pathname } = new URL(request.url ?? request);
    if (host !== this.host) return Response.redirect(`https://${this.host}${pathname}`, 301);
    if (pathname === '/sitemap.xml' && this.ourFile) return new Response(this.ourFile());
    const latest = pathname === '/' ? { title: 'Home', text: prose(0) } : this.pages.get(pathname);
    if (!latest) return new Response('Not found', { status: 404 });
    const { title, text, ownDate, isNoindex } = { ...latest, ...latest.staleCopy };
    const head = [
      ownDate && `<meta property="article:modified_time" content="${ownDate}">`,
      (isNoindex || (this.isBroken && pathname !== '/')) && '<meta name="robots" content="noindex">',
    ];
    const quotation = this.hasQuotations ? `<blockquote>${prose(1000 + this.serial++)}</blockquote>` : '';
    const nav = a('/', pathname === '/' ? [...this.pages.keys()] : []);
    return new Response(
      `<title>${title}</title>${head.filter(Boolean).join('')}<nav>${nav}</nav><main><p>${text}</p>${quotation}</main>`,
      { headers: { 'content-type': 'text/html', 'last-modified': new Date(this.deployedAt).toUTCString() } },
    );
  };

  /** Returns what the next run should report. */
  apply(event, pick, nowMs) {
    const choose = (fits) => [...this.pages].filter(([, page]) => fits(page)).at(pick % 7) ?? [];
    const [path, page] = choose(({ isNoindex }) => !isNoindex);
    const edit = (fields) => {
      const ownDate = page.ownDate && dayOf(nowMs);
      Object.assign(page, fields, { ownDate, lastmod: ownDate ?? instantOf(nowMs), earlier: { ...page } });
      return { changed: [path] };
    };
    switch (event) {
      case 'edit':
        return edit({ text: prose(500 + this.serial++) });
      case 'retitle':
        return edit({ title: `${page.title} again` });
      case 'add':
        return { added: [this.add(dayOf(nowMs))] };
      case 'delete':
        this.pages.delete(path);
        return { removed: [path] };
      case 'noindex':
        page.isNoindex = true;
        return { removed: [path], lost: [path] };
      case 'index': {
        const [back, barred] = [...this.pages].find(([, { isNoindex }]) => isNoindex) ?? [];
        if (barred) barred.isNoindex = false;
        return { added: barred ? [back] : [] };
      }
      case 'stale copy': {
        const [, edited] = [...this.pages].find(([, page]) => page.ownDate && page.earlier && !page.isNoindex) ?? [];
        if (edited) edited.staleCopy = { text: edited.earlier.text, ownDate: edited.earlier.ownDate };
        return {};
      }
      case 'deploy':
        this.deployedAt = nowMs - 3_600_000;
        return {};
      case 'draw quotations':
        this.hasQuotations = true;
        return {};
      case 'move': {
        this.host = 'www.shop.test';
        return { added: this.listed(), removed: this.listed() };
      }
      case 'shrink': {
        const removed = this.listed().slice(-15);
        for (const gone of removed) this.pages.delete(gone);
        return { removed };
      }
      default:
        return {};
    }
  }
}

test.each([
  ['a state', 1],
  ['a state', 2],
  ['only a dates file', 3],
  ['only a dates file', 4],
])('with %s, and the seed %i', { timeout: 120_000 }, async (memory, seed) => {
  vi.useFakeTimers({ toFake: ['Date'], now: START_MS });
  onTestFinished(() => vi.useRealTimers());
  const shop = new Shop();
  const { crawl, state, folder } = job('https://shop.test');
  const hasState = memory === 'a state';
  const run = (options) => {
    if (!hasState) fs.rmSync(state, { force: true });
    return crawl({ fetch: shop.fetch, dates: hasState ? undefined : folder.path('dates.jsonl'), ...options });
  };
  await run();
  let refusals = 0;

  const chances = fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...EVENTS), fc.nat(99))), { seed, numRuns: RUNS });
  for (const [i, [chance, pick]] of chances.entries()) {
    const nowMs = START_MS + (i + 1) * DAY_MS;
    vi.setSystemTime(nowMs);
    // Three stale copies in a row would be believed.
    const wasStale = [...shop.pages.values()].filter((page) => page.staleCopy && delete page.staleCopy).length > 0;
    const event = MILESTONES[i] ?? (wasStale && chance === 'stale copy' ? 'nothing' : chance);
    if (event === 'serve our file') shop.ourFile = () => folder.read('out/sitemap.xml');
    shop.isBroken = event === 'break';
    const { added = [], changed = [], removed = [], lost = [] } = shop.apply(event, pick, nowMs);
    if (event === 'break' || event === 'shrink') {
      const before = folder.read('out/sitemap.xml');
      expect([(await failure(run())).code, folder.read('out/sitemap.xml')]).toEqual(['too-few-pages', before]);
      refusals++;
      if (event === 'break') continue;
    }

    const result = await run({ force: event === 'shrink' });
    const history = await diff({ state });
    const year = await diff({ state, since: '2024-01-01' });
    expect(
      {
        dates: Object.fromEntries(result.paths.map((path) => [path, tagsIn(result.entry(path), 'lastmod')[0] ?? null])),
        host: new URL(tagsIn(result.xml, 'loc')[0]).host,
        alerts: result.alerts.flatMap(({ rule, urls }) => urls.map((url) => `${rule} ${pathOf(url)}`)),
        history: [history.added, history.changed, history.removed].map((urls) => urls.map(pathOf)),
        counts: result.changes,
        open: hasState && year.openAlerts.flatMap(({ urls }) => urls.map(pathOf)).sort(),
        refusals: hasState && year.refusedRuns.length,
      },
      `run ${i}: ${event}`,
    ).toEqual({
      dates: Object.fromEntries(shop.listed().map((path) => [path, shop.pages.get(path)?.lastmod ?? null])),
      host: shop.host,
      alerts: lost.map((path) => `lost-page ${path}`),
      history: [added, changed, removed],
      counts: { added: added.length, changed: changed.length, removed: removed.length },
      open: hasState && [...shop.pages.keys()].filter((path) => shop.pages.get(path).isNoindex).sort(),
      refusals: hasState && refusals,
    });
  }
});
