// The addresses of Netlify's and Cloudflare's rules, which may have a `*` and placeholders such as `:year`.

import { tidyEscapes } from '../../url/escapes.ts';
import type { PathPattern } from './rule-index.ts';

const WILDCARD = /(\/\*$|\*|(?<=\/):[a-z]\w*)/i;

/** A file may have hundreds of thousands of rules, so each is compiled only when a path is first tried against it. */
export class SplatPattern implements PathPattern {
  readonly #typed: string;
  readonly #ignoresFinalSlash: boolean;
  /** A pattern without wildcards stays a string. */
  #compiled: string | RegExp | undefined;

  constructor(typed: string, ignoresFinalSlash: boolean) {
    this.#typed = ignoresFinalSlash && typed.endsWith('/') ? typed.slice(0, -1) : typed;
    this.#ignoresFinalSlash = ignoresFinalSlash;
  }

  literals(): string[] {
    return this.#parts().filter((_, i) => i % 2 === 0);
  }

  matches(path: string): boolean {
    const compiled = this.#compile();
    if (typeof compiled !== 'string') return compiled.test(path);
    return path === compiled || (this.#ignoresFinalSlash && path === `${compiled}/`);
  }

  /** A target names a placeholder as the pattern does, and `*` as `:splat`. */
  fill(target: string, path: string): string {
    const compiled = this.#compile();
    if (typeof compiled === 'string') return target;
    const found = compiled.exec(path) ?? [];
    const wildcards = this.#parts().filter((_, i) => i % 2 === 1);
    const values = new Map(wildcards.map((name, i) => [name.endsWith('*') ? ':splat' : name, found[i + 1] ?? '']));
    return target.replace(/:[a-z]\w*/gi, (name) => values.get(name) ?? name);
  }

  /** Literal text and wildcards in turn, starting with text. */
  #parts(): string[] {
    return tidyEscapes(this.#typed).split(WILDCARD);
  }

  #compile(): string | RegExp {
    if (this.#compiled !== undefined) return this.#compiled;
    const parts = this.#parts();
    const source = (): string =>
      parts.map((part, i) => (i % 2 === 0 ? part.replace(/[^\w/]/g, '\\$&') : this.#sourceOf(part))).join('');
    this.#compiled =
      parts.length === 1 ? parts.join('') : new RegExp(`^${source()}${this.#ignoresFinalSlash ? '/?' : ''}$`);
    return this.#compiled;
  }

  #sourceOf(wildcard: string): string {
    if (wildcard === '/*') return this.#ignoresFinalSlash ? '(?:/(.*))?' : '/(.*)';
    return wildcard === '*' ? '(.*)' : '([^/]+)';
  }
}
