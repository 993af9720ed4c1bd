// Presses a page's "load more" control until that gives no new link. The first two functions run inside the page.

import { METHOD_ATTRIBUTE } from '../../extract/facts/links.ts';
import { LOAD_MORE_CONTROL, LOAD_MORE_LABEL } from '../../extract/facts/load-more.ts';

/** A link as the browser has resolved it, and its `rel`. */
export type ShownLink = readonly [href: string, rel: string];

export interface MoreLinks {
  readonly links: readonly ShownLink[];
  /** The control was still giving new links when the limit was reached. */
  readonly hasMore: boolean;
  /** As in `Content`, for what a press asked for. */
  readonly failedLoad?: string | undefined;
}

const MAX_PRESSES = 500;

function findControls(selector: string, label: string): HTMLElement[] {
  const pattern = new RegExp(`^(?:${label})\\P{L}*$`, 'iu');
  const found = [...document.querySelectorAll<HTMLElement>(selector)].filter(
    (control) =>
      [control.textContent, control.ariaLabel, control.getAttribute('value')].some((text) =>
        pattern.test(text?.replace(/\s+/g, ' ').trim() ?? ''),
      ) && control.checkVisibility(),
  );
  // Of two nested controls, press the inner one, since the click bubbles up to the outer.
  return found.filter((control) => !found.some((inner) => inner !== control && control.contains(inner)));
}

function shownLinks(methodAttribute: RegExp): ShownLink[] {
  return [...document.links]
    .filter((link) => !link.getAttributeNames().some((name) => methodAttribute.test(name)))
    .map(({ href, rel }) => [href, rel]);
}

const LINKS = `(${shownLinks})(${METHOD_ATTRIBUTE})`;

const CONTROLS = `(${findControls})(${JSON.stringify(LOAD_MORE_CONTROL)}, ${JSON.stringify(LOAD_MORE_LABEL)})`;
/** An expression for the page. */
export const HAS_LOAD_MORE = `${CONTROLS}.length > 0`;

/** `run` evaluates an expression in the page. `settle` waits for the page, and says whether it is still the same page. */
export async function pressLoadMore(
  run: <T>(expression: string) => Promise<T>,
  settle: () => Promise<boolean>,
): Promise<MoreLinks> {
  const links = new Map(await run<ShownLink[]>(LINKS));
  for (let presses = 0; presses < MAX_PRESSES; presses++) {
    const before = links.size;
    const pressed = await run<number>(`${CONTROLS}.map((control) => control.click()).length`);
    if (pressed > 0 && (await settle())) for (const [href, rel] of await run<ShownLink[]>(LINKS)) links.set(href, rel);
    if (links.size === before) return { links: [...links], hasMore: false };
  }
  return { links: [...links], hasMore: true };
}
