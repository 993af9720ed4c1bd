import type { Fact } from '../extract/fact.ts';
import type { Audited } from './audited.ts';
import type { RuleNeeds } from './needs.ts';
import type { Fault, RuleText } from './report.ts';

export type { Fault } from './report.ts';

export interface Rule extends RuleText, RuleNeeds {
  /** The facts that it needs read from each page, beside those that every crawl reads. */
  readonly facts?: readonly Fact[];
  /** The later rules that would report the same cause again at the same address. */
  readonly covers?: readonly string[];
  find(audited: Audited): Iterable<Fault>;
}
