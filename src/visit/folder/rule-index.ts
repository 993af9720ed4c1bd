// Finds the rules that match a path without trying them all.

import { append } from '../../core/append.ts';

/** The paths that a rule is about. */
export interface PathPattern {
  /** Pieces of text that every matching path contains. Leaving one out is safe, and only makes look-ups slower. */
  literals(): readonly string[];
  matches(path: string): boolean;
  /** Puts into a rule's target what the wildcards stand for in a matching path. */
  fill(target: string, path: string): string;
}

const MAX_KEY_LENGTH = 12;

/**
 * Each rule is filed under a *key*: a short piece of its literal text. A look-up tries only the rules whose key is in the
 * path, so it makes no difference where in a rule the wildcards are.
 */
export class RuleIndex<Rule extends { readonly pattern: PathPattern }> {
  readonly #rules: readonly Rule[];
  /** Positions in `#rules`. A rule without literal text has the empty key, which every path contains. */
  readonly #positionsByKey = new Map<string, number[]>();
  readonly #keyLengths = new Set<number>();

  constructor(rules: readonly Rule[] = []) {
    this.#rules = rules;
    for (const [position, { pattern }] of rules.entries()) {
      const key = this.#leastUsedKeyIn(pattern.literals());
      append(this.#positionsByKey, key, position);
      this.#keyLengths.add(key.length);
    }
  }

  /** In the order in which the rules were given. */
  *matching(path: string): Generator<Rule> {
    const lists = new Set<number[]>();
    for (const length of this.#keyLengths)
      for (let start = 0; start + length <= path.length; start++) {
        const positions = this.#positionsByKey.get(path.slice(start, start + length));
        if (positions) lists.add(positions);
      }
    for (const position of [...lists].flat().sort((a, b) => a - b)) {
      const rule = this.#rules[position] as Rule;
      if (rule.pattern.matches(path)) yield rule;
    }
  }

  /** Each literal is searched from its end, where paths differ most. */
  #leastUsedKeyIn(literals: readonly string[]): string {
    let [best, fewestUses] = ['', Number.POSITIVE_INFINITY];
    for (const literal of literals) {
      const length = Math.min(literal.length, MAX_KEY_LENGTH);
      for (let start = literal.length - length; length > 0 && start >= 0; start--) {
        const key = literal.slice(start, start + length);
        const uses = this.#positionsByKey.get(key)?.length ?? 0;
        if (uses === 0) return key;
        if (uses < fewestUses) [best, fewestUses] = [key, uses];
      }
    }
    return best;
  }
}
