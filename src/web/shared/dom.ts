// Every element is made here, and a string only ever becomes a text node.
import { printable } from '../../core/text.ts';

export type Child = Node | string | false | null | undefined;

/** A browser may ask where to save before it reads the address. */
const KEEP_ADDRESS_MS = 300_000;

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** `el('p.note', 'Text')` is a paragraph of the class `note`. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag as Tag);
  if (classes.length > 0) element.className = classes.join(' ');
  return fill(element, ...children);
}

export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(
    ...children.flatMap((child) => (!child ? [] : typeof child === 'string' ? printable(child) : child)),
  );
  return element;
}

export function attrs<E extends Element>(element: E, values: Record<string, string | number | boolean>): E {
  for (const [name, value] of Object.entries(values)) element.setAttribute(name, String(value));
  return element;
}

export function button(classes: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = el<'button'>(`button.${classes}`, ...children);
  element.addEventListener('click', onClick);
  return element;
}

/** Ignores the second click of a double click. */
export function onSingleClick(target: HTMLElement, act: () => void): void {
  target.addEventListener('click', ({ detail }) => {
    if (detail <= 1) act();
  });
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  attrs(el('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}

/** A link for an http or https URL, and plain text for anything else. */
export function outLink(url: string): HTMLElement {
  if (!/^https?:\/\//i.test(url)) return el('span.address', url);
  return attrs(el('a.address', url), { href: url, rel: 'noreferrer', target: '_blank' });
}

/** A disclosure whose body is made when it is first opened. */
export function disclosure(summary: Child[], body: () => Node, isOpen = false): HTMLDetailsElement {
  const details = el('details', el('summary', ...summary));
  const build = (): void => {
    if (details.childElementCount === 1) details.append(body());
  };
  details.addEventListener('toggle', build);
  if (isOpen) {
    details.open = true;
    build();
  }
  return details;
}
