import type { Verdict } from '../core/model.ts';
import { MAX_URL_LENGTH, pathOf } from '../url/normalise.ts';
import { patternMatcher } from '../url/patterns.ts';
import type { RobotsRule } from '../url/robots.ts';
import { isActionLink } from './action-links.ts';

/**
 * The URLs under the site's root, such as /docs/. The root without its slash, /docs, is included once /docs/ has
 * redirected to it or named it as its canonical.
 */
export class Scope {
  readonly root: string;
  #bareRoot: string | undefined;

  constructor(root: string) {
    this.root = root;
  }

  has(url: string): boolean {
    return url.startsWith(this.root) || url === this.#bareRoot;
  }

  /** `target` is where a URL redirects to, or its canonical. */
  noteTarget(url: string, target: string | undefined): void {
    if (url === this.root && `${target}/` === url) this.#bareRoot = target;
  }
}

interface GateRules {
  readonly start: string;
  readonly scope: Scope;
  readonly exclude: readonly string[];
  readonly followActions: boolean;
  readonly isSignedIn: boolean;
  readonly barredBy: (url: string) => RobotsRule | undefined;
}

/** Says why a URL may not be requested, from its text alone. */
export type Gate = (url: string) => Verdict | undefined;

export function gateOf({ start, scope, exclude, followActions, isSignedIn, barredBy }: GateRules): Gate {
  const excludedBy = patternMatcher(exclude);
  return (url) => {
    if (url.length > MAX_URL_LENGTH) return { reason: 'url-too-long', size: url.length };
    if (url !== start) {
      if (!scope.has(url)) return { reason: 'out-of-scope', root: scope.root };
      const path = pathOf(url);
      const pattern = excludedBy(path);
      if (pattern !== undefined) return { reason: 'excluded', pattern };
      if (!followActions && isActionLink(path, isSignedIn)) return { reason: 'excluded' };
    }
    const rule = barredBy(url);
    return rule && { reason: 'robots', robotsRule: { line: rule.line, text: rule.text } };
  };
}
