import type { Visit } from '../core/outcome.ts';
import type { PageBody, Reading, ReadOptions } from '../extract/page.ts';
import type { Reply } from '../http/fetch.ts';
import type { RobotsRule } from '../url/robots.ts';

/** All that decides the outcome of a visit. It is JSON-safe and holds no secret, since it travels to workers. */
export interface VisitPlan {
  readonly read: ReadOptions;
  readonly documents: boolean;
  readonly maxPageBytes: number;
  readonly timeoutMs: number;
  readonly render: 'never' | 'auto' | 'always';
  readonly waitFor?: string | undefined;
  /** For what a rendered page loads from the site. */
  readonly robots: readonly RobotsRule[];
}

/** Reads a fetched page: on this thread, on another, or in a browser. */
export type Read = (page: PageBody, reply: Reply, signal: AbortSignal) => Reading | Promise<Reading>;

export interface Reader {
  readonly read: Read;
  close(): Promise<void>;
}

export interface Visitor {
  readonly visit: Visit;
  close(): Promise<void>;
}

/** A page that was fetched could not be rendered. It costs that page alone. */
export class RenderFailure extends Error {}
