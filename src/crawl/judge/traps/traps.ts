import type { Trap, Verdict } from '../../../core/model.ts';
import { count, quote } from '../../../core/text.ts';
import { excludeFlag, TRAP_WORDS } from '../../../core/verdict-text.ts';
import type { Warning } from '../../../core/warnings.ts';
import { wordsHashOf } from '../../../extract/facts/words.ts';
import type { Pages } from '../../../store/pages.ts';
import type { QueuedUrl, Urls } from '../../../store/urls.ts';
import type { StoredVisit } from '../../../store/visits.ts';
import { escapedOnce, isEscapedAgain } from '../../../url/escapes.ts';
import { pathOf } from '../../../url/normalise.ts';
import type { Gate } from '../../gate.ts';
import { Chains } from './chains.ts';
import { ParameterFilters, WordFilters } from './filters.ts';
import { growingTrap } from './growing.ts';
import { IdleQueries } from './idle-queries.ts';
import { ValueLists } from './value-lists.ts';

const MAX_WARNINGS = 10;

/** Cuts off URL spaces that have no end. A URL that the site's own sitemap names is never cut. */
export class Traps {
  readonly chains = new Chains();
  readonly #urls: Urls;
  readonly #gate: Gate;
  readonly #idleQueries = new IdleQueries();
  readonly #valueLists = new ValueLists();
  /** If several find a trap at one URL, the first names it. */
  readonly #filters = [this.#valueLists, new ParameterFilters(), new WordFilters()];
  readonly #isInSiteSitemap: (id: number) => boolean;
  /** The paths whose pages link to themselves with each `%` escaped again, as from /a%20b to /a%2520b. */
  readonly #escapedAgain = new Set<string>();
  readonly #orphans = new Set<number>();
  readonly #chainEnds = new Map<number, Trap>();
  readonly #found = new Map<string, { kind: Trap['kind']; urls: number; first: string }>();
  /** The last referrer is cached, since the links of one page come in a row. */
  #referrer = { id: 0, path: '' };

  constructor(urls: Urls, gate: Gate, isInSiteSitemap: (id: number) => boolean) {
    this.#isInSiteSitemap = isInSiteSitemap;
    this.#gate = gate;
    this.#urls = urls;
  }

  /** Marks a URL that is requested only because an earlier run listed it. Unlike a seed, it is cut if it belongs to a known trap. */
  noteOrphan(id: number): void {
    this.#orphans.add(id);
  }

  isOrphan(id: number): boolean {
    return this.#orphans.has(id);
  }

  /** Called before a URL is requested. The end of a chain is `forNow`, since a link from elsewhere may still admit it. */
  cuts(id: number, url: string, foundOn: number): 'forGood' | 'forNow' | undefined {
    const cut = this.#cutOf(id, url, foundOn);
    return cut && this.#isInSiteSitemap(id) ? undefined : cut;
  }

  #cutOf(id: number, url: string, foundOn: number): 'forGood' | 'forNow' | undefined {
    const path = pathOf(url);
    if (this.#trapOfOrphan(id, url)) return 'forGood';
    if (foundOn !== 0) {
      if (foundOn !== this.#referrer.id) this.#referrer = { id: foundOn, path: pathOf(this.#urls.urlOf(foundOn)) };
      const from = this.#referrer.path;
      for (const filters of this.#filters) filters.note(path, from);
      if (isEscapedAgain(path, from)) this.#escapedAgain.add(escapedOnce(path).toLowerCase());
      // A path grows step by step, so a link from a much shorter path is no sign of it.
      if ((from.length * 2 >= path.length && growingTrap(path)) || this.#learntTrap(path)) return 'forGood';
    }
    const trap = this.chains.trapOf(id, url, foundOn);
    if (trap) this.#chainEnds.set(id, trap);
    else this.#chainEnds.delete(id);
    return trap && 'forNow';
  }

  noteVisit({ id, url }: QueuedUrl, { outcome: { content }, links }: StoredVisit): void {
    if (content) this.#idleQueries.note(pathOf(url), content);
    if (content && (content.canonicals?.[0] ?? url) === url) this.#valueLists.noteTitle(pathOf(url), content.title);
    const linksOf = (): QueuedUrl[] =>
      links.follow.map((link) => ({ id: link, url: this.#urls.urlOf(link) })).filter((link) => !this.#gate(link.url));
    this.chains.note(id, wordsHashOf(content), linksOf);
  }

  /**
   * Called once for each URL that links led to, after the crawl. A combination of filters that was requested before the
   * trap showed is left out too, so that the sitemap does not depend on which answers came first.
   */
  verdictOf(id: number, url: string, wasVisited: boolean): Verdict | undefined {
    const path = pathOf(url);
    const trap =
      this.#learntTrap(path) ??
      this.#trapOfOrphan(id, url) ??
      (wasVisited ? undefined : (growingTrap(path) ?? this.#chainEnds.get(id)));
    return trap && !this.#isInSiteSitemap(id) ? this.#verdictFor(url, trap) : undefined;
  }

  /** Called after settling. Leaves out the empty pages of a chain that were requested before it was cut. */
  dropEmptyPages(pages: Pages): void {
    if (!this.chains.hasCutAny) return;
    for (const { id, url, trap } of this.chains.emptyPagesAmong(pages.each({ reason: null })))
      if (!this.#isInSiteSitemap(id)) pages.setVerdict(id, this.#verdictFor(url, trap));
  }

  #verdictFor(url: string, trap: Trap): Verdict {
    const found = this.#found.get(trap.pattern) ?? { kind: trap.kind, urls: 0, first: url };
    found.urls++;
    this.#found.set(trap.pattern, found);
    return { reason: 'trap', trap };
  }

  /** `excluded` are the patterns that the user has given. */
  warnings(excluded: readonly string[]): Warning[] {
    const largest = [...this.#found].sort((a, b) => b[1].urls - a[1].urls).slice(0, MAX_WARNINGS);
    return largest.map(([pattern, { kind, urls, first }]) => ({
      code: 'trap',
      message: `Cut off ${TRAP_WORDS[kind]}, at ${count(urls, 'URL')} such as ${quote(first)}. Pass ${excludeFlag(pattern)} to skip it, or --follow-traps if the pages are real.`,
      options: { exclude: [...excluded, pattern] },
    }));
  }

  #trapOfOrphan(id: number, url: string): Trap | undefined {
    return this.#orphans.has(id) ? (this.chains.trapWithShapeOf(url) ?? this.#learntTrap(pathOf(url))) : undefined;
  }

  #learntTrap(path: string): Trap | undefined {
    const once = this.#escapedAgain.size > 0 ? escapedOnce(path) : path;
    if (once !== path && this.#escapedAgain.has(once.toLowerCase()))
      return { kind: 'growing-escapes', pattern: `${once.slice(0, once.indexOf('%'))}*%25` };
    for (const filters of this.#filters) {
      const trap = filters.trapOf(path);
      if (trap) return trap;
    }
    return this.#idleQueries.trapOf(path);
  }
}
