import { hash } from 'node:crypto';
import type { Element } from 'domhandler';
import type { Content } from '../core/outcome.ts';
import type { Site } from '../url/site.ts';
import type { JsonLdNode } from './json-ld.ts';
import type { MainText } from './main-content.ts';
import type { Tree } from './parse.ts';
import type { Query } from './query.ts';

/** The public, normal form of a link. Returns undefined if it is not http or https, or is an unfilled template. */
export type Resolve = (href: string) => string | undefined;

/** What the server sent, which a rendered DOM no longer shows. */
export interface Served {
  /** The size of the body, uncompressed. */
  readonly bytes: number;
  readonly linkHeaders: readonly string[];
}

/** What facts are read from. */
export interface ParsedPage {
  readonly site: Site;
  /** The page's URL, in its public, normal form. */
  readonly url: string;
  readonly html: string;
  readonly title: string | undefined;
  readonly main: MainText;
  readonly jsonLd: readonly JsonLdNode[];
  readonly resolve: Resolve;
  readonly served: Served | undefined;
  /** Takes only queries that a fact of this run has declared. */
  select(query: Query): Element[];
  /** What the run's queries have kept of the page. */
  readonly tree: Tree;
  /** Parses the page once more and keeps every element, which is slow. */
  wholeTree(): Tree;
  /** The `content` of a `<meta>` whose `name`, `property` or `itemprop` is one of `names`. An earlier name wins. */
  meta(...names: string[]): string | undefined;
}

/** One kind of thing that is read from pages. Its file under facts/ has its name, which is how threads and workers find it. */
export interface Fact<T = unknown> {
  readonly name: string;
  readonly queries: readonly Query[];
  /** The result must be JSON-safe. */
  read(page: ParsedPage): T | undefined;
}

/** The stored value of a fact. Undefined if the run did not ask for it, or the page has none. */
export function factIn<T>(content: Content | undefined, { name }: Fact<T>): T | undefined {
  return (content as Readonly<Record<string, T>> | undefined)?.[name];
}

export async function loadFact(name: string): Promise<Fact> {
  // A worker gets these names from Redis.
  if (!/^[a-z][a-z\d-]*$/.test(name)) throw new Error(`"${name}" is not the name of a fact`);
  const exported: Record<string, Fact> = await import(/* @vite-ignore */ `./facts/${name}.ts`);
  return Object.values(exported).find((value) => value.name === name) as Fact;
}

export function unlessEmpty<T>(items: readonly T[] | undefined): readonly T[] | undefined {
  return items?.length ? items : undefined;
}

export function digestOf(page: Uint8Array | string): string {
  return hash('sha1', page, 'base64').slice(0, 22);
}
