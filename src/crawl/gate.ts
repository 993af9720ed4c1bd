import type { Verdict } from '../model.ts';
import { MAX_URL_LENGTH, pathOf } from '../url/normalise.ts';
import { patternMatcher } from '../url/patterns.ts';
import type { RobotsRule } from '../url/robots.ts';

/** The URLs under the site's root. The root without its slash is among them once the root has named it as its own address. */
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
  readonly hasCredentials: boolean;
  readonly barredBy: (url: string) => RobotsRule | undefined;
}

/** Says why a URL may not be requested, from its text alone. */
export type Gate = (url: string) => Verdict | undefined;

const ACTION_QUERY = /[?&](?:(?:add[-_]to[-_]cart|_wpnonce)(?:[=&]|$)|action=log[-_]?out(?:&|$))/i;
const CART = '(?:(?:shopping[-_]?)?cart|basket|panier|warenkorb|carrito|carrinho|carrello|winkelwagen|koszyk)';
/** A word for a cart and one for filling it, and then a value or an id. A page about carts has neither. */
const FILLS_CART = new RegExp(
  [
    `[/=]${CART}(?:\\.\\w+|/)?[?&](?:.*&)?(?:add(?:[-_]\\w+)?=|(?:action|do|op)=add)`,
    `[/=]${CART}(?:/|%2F)add(?:\\.\\w+|/)?(?:[?&]|/.*\\d)`,
    `[/=?&]add[-_]?to[-_]?${CART}(?:\\.\\w+|/)?(?:[?=&]|/\\d|(?<=[=?&]\\w+)$)`,
  ].join('|'),
  'i',
);
const LOG_OUT = /^[^?]*[/_.-](?:log|sign)[-_]?(?:out|off)(?:\.\w+|\/)?(?:\?|$)/i;

export function gateOf({ start, scope, exclude, followActions, hasCredentials, barredBy }: GateRules): Gate {
  const excludedBy = patternMatcher(exclude);
  return (url) => {
    if (url.length > MAX_URL_LENGTH) return { reason: 'url-too-long', size: url.length };
    if (url !== start) {
      if (!scope.has(url)) return { reason: 'out-of-scope', root: scope.root };
      const path = pathOf(url);
      const pattern = excludedBy(path);
      if (pattern !== undefined) return { reason: 'excluded', pattern };
      const isAction =
        !followActions && (ACTION_QUERY.test(path) || FILLS_CART.test(path) || (hasCredentials && LOG_OUT.test(path)));
      if (isAction) return { reason: 'excluded' };
    }
    const rule = barredBy(url);
    return rule && { reason: 'robots', robotsRule: { line: rule.line, text: rule.text } };
  };
}
