// The addresses of Vercel's rules, which its library turns into regular expressions.

import type { PathPattern } from './rule-index.ts';

/** One step through an expression: the start of a group, or an escape, a class or a character with its quantifier. */
const TOKEN = /(\((?:\?.)?)|(\\.|\[(?:\\.|[^\\\]])*\]|.)([?*+]\??|\{[\d,]+\}\??)?/gs;
const LITERAL = /^(?:\\\W|[^\\.^$|)[])$/;
/** An escape that goes on after its first character, such as `\x41`. */
const LONG_ESCAPE = /\\[cxuk\d]/;

interface Group {
  readonly literals: string[];
  /** False if it has alternatives, or is a special group such as a lookahead. A match then need not contain its text. */
  isRequired: boolean;
}

export class RegExpPattern implements PathPattern {
  readonly #expression: RegExp;

  constructor(source: string) {
    this.#expression = new RegExp(source);
  }

  literals(): string[] {
    const { source } = this.#expression;
    if (LONG_ESCAPE.test(source)) return [];
    const outer: Group[] = [];
    let group: Group = { literals: [], isRequired: true };
    let text = '';
    for (const [, opening, atom = '', quantifier] of source.matchAll(TOKEN)) {
      if (!quantifier && LITERAL.test(atom)) {
        text += atom.slice(-1);
        continue;
      }
      group.literals.push(text);
      text = '';
      if (opening) {
        outer.push(group);
        group = { literals: [], isRequired: opening === '(' || opening === '(?:' };
      } else if (atom === '|') group.isRequired = false;
      else if (atom === ')') {
        const inner = group;
        group = outer.pop() as Group;
        if (inner.isRequired && !quantifier) group.literals.push(...inner.literals);
      }
    }
    return group.isRequired ? [...group.literals, text].filter(Boolean) : [];
  }

  matches(path: string): boolean {
    return this.#expression.test(path);
  }

  /** A target names the groups as `$1`, `$2` and so on. */
  fill(target: string, path: string): string {
    const values = this.#expression.exec(path) ?? [];
    return target.replace(/\$(\d+)/g, (_, n) => values[n] ?? '');
  }
}
