import type { Trap, Verdict } from '../../../core/model.ts';
import { count, quote } from '../../../core/text.ts';
import { excludeFlag, TRAP_WORDS } from '../../../core/verdict-text.ts';
import type { Warning } from '../../../core/warnings.ts';
import type { Pages } from '../../../store/pages.ts';
import type { QueuedUrl, Urls } from '../../../store/urls.ts';
import type { StoredVisit } from '../../../store/visits.ts';
import { escapedOnce, isEscapedAgain } from '../../../url/escapes.ts';
import { pathOf } from '../../../url/normalise.ts';
import type { Gate } from '../../gate.ts';
import { Chains } from './chains.ts';
import { Facets } from './facets.ts';
import { Filters } from './filters.ts';
import { growingTrap } from './growing.ts';
import { IdleQueries } from './idle-queries.ts';
import { ValueLists } from './value-lists.ts';

const MAX_WARNINGS = 10;

/** Cuts off URL spaces that have no end. A URL that the site's own sitemap names is never taken for a part of one. */
export class Traps {
  readonly chains = new Chains();
  readonly #urls: Urls;
  readonly #gate: Gate;
  readonly #idleQueries = new IdleQueries();
  readonly #facets = new Facets();
  readonly #filters = new Filters();
  readonly #valueLists = new ValueLists();
  readonly #isNamed: (id: number) => boolean;
  /** The paths whose pages link to themselves with their escapes escaped once more. */
  readonly #escapedAgain = new Set<string>();
  readonly #orphans = new Set<number>();
  readonly #chainEnds = new Map<number, Trap>();
  readonly #found = new Map<string, { kind: Trap['kind']; urls: number; first: string }>();
  /** The links of one page are taken one after another. */
  #referrer = { id: 0, path: '' };

  constructor(urls: Urls, gate: Gate, isNamed: (id: number) => boolean) {
    this.#isNamed = isNamed;
    this.#gate = gate;
    this.#urls = urls;
  }

  /** A page that an earlier run listed is no starting point of the user's. If it is part of a trap, it must not open that trap again. */
  noteOrphan(id: number): void {
    this.#orphans.add(id);
  }

  isOrphan(id: number): boolean {
    return this.#orphans.has(id);
  }

  /** Called before a URL is requested. The end of a chain is `forNow`, since a link from elsewhere may still admit it. */
  cuts(id: number, url: string, foundOn: number): 'forGood' | 'forNow' | undefined {
    const cut = this.#cutOf(id, url, foundOn);
    return cut && this.#isNamed(id) ? undefined : cut;
  }

  #cutOf(id: number, url: string, foundOn: number): 'forGood' | 'forNow' | undefined {
    const path = pathOf(url);
    if (this.#trapOfOrphan(id, url)) return 'forGood';
    if (foundOn !== 0) {
      if (foundOn !== this.#referrer.id) this.#referrer = { id: foundOn, path: pathOf(this.#urls.urlOf(foundOn)) };
      const from = this.#referrer.path;
      this.#filters.note(path, from);
      this.#facets.note(path, from);
      this.#valueLists.note(path, from);
      if (isEscapedAgain(path, from)) this.#escapedAgain.add(escapedOnce(path).toLowerCase());
      // A path that grows is found on one nearly as long.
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
    this.chains.note(id, content?.gist ?? 0, linksOf);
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
    return trap && !this.#isNamed(id) ? this.#verdictFor(url, trap) : undefined;
  }

  /** After settling. Leaves out the pages that were requested before their chain was cut, and that say nothing. */
  dropEmptyPages(pages: Pages): void {
    if (!this.chains.hasCutAny) return;
    for (const { id, url, trap } of this.chains.emptyPagesAmong(pages.each({ reason: null })))
      if (!this.#isNamed(id)) pages.setVerdict(id, this.#verdictFor(url, trap));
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
    return (
      this.#valueLists.trapOf(path) ??
      this.#filters.trapOf(path) ??
      this.#facets.trapOf(path) ??
      this.#idleQueries.trapOf(path)
    );
  }
}
