import type { Fact } from '../extract/fact.ts';
import type { Audited } from './audited.ts';
import type { Need } from './needs.ts';
import type { Fault, RuleText } from './report.ts';

export type { Fault } from './report.ts';

export interface Rule extends RuleText {
  /** What the rule cannot fire without. Where one is missing, the report says that it was not checked. */
  readonly needs?: readonly Need[];
  /** The facts that it needs read from each page, beside those that every crawl reads. */
  readonly facts?: readonly Fact[];
  /** It needs no link and no other page, so it also checks a `--list`. */
  readonly isAboutOnePage?: boolean;
  /** The later rules that would report the same cause again at the same address. */
  readonly covers?: readonly string[];
  find(audited: Audited): Iterable<Fault>;
}
