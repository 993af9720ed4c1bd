// What the reader is looking at. It lives in the address's fragment, so that it can be sent, reloaded and left with Back.

interface Watcher {
  readonly keys: readonly string[];
  readonly onChange: () => void;
}

/** The start of each key that holds a list's page of rows, and the key that names the open groups. */
export const PAGE_KEY = 'page.';
export const OPEN_KEY = 'open';

const watchers: Watcher[] = [];
let view = viewInAddress();

function viewInAddress(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

function adopt(next: URLSearchParams): void {
  const before = view;
  view = next;
  for (const { keys, onChange } of [...watchers]) if (keys.some((key) => before.get(key) !== next.get(key))) onChange();
}

addEventListener('hashchange', () => adopt(viewInAddress()));

/** Empty for a key that has its default. */
export function viewValue(key: string): string {
  return view.get(key) ?? '';
}

/** Whether the address asks for anything but the default view. */
export function hasView(): boolean {
  return view.size > 0;
}

/** A change to what the lists hold, which takes them back to their first page and their default groups. */
export function changeFilter(changes: Readonly<Record<string, string>>, how: 'push' | 'replace' = 'push'): void {
  const stale = [...view.keys()].filter((key) => key.startsWith(PAGE_KEY) || key === OPEN_KEY);
  changeView({ ...Object.fromEntries(stale.map((key) => [key, ''])), ...changes }, how);
}

/** With `replace`, the change adds no step to the browser's history. */
export function changeView(changes: Readonly<Record<string, string>>, how: 'push' | 'replace' = 'push'): void {
  const next = new URLSearchParams(view);
  for (const [key, value] of Object.entries(changes)) {
    if (value === '') next.delete(key);
    else next.set(key, value);
  }
  // An empty fragment would scroll to the top, and `&` holds no key.
  // `pushState` is refused in the sandboxed frames of some CI services.
  location[how === 'push' ? 'assign' : 'replace'](`#${String(next) || '&'}`);
  adopt(viewInAddress());
}

/** Calls `onChange` now, and whenever one of the keys changes. */
export function watchView(keys: readonly string[], onChange: () => void): void {
  watchers.push({ keys, onChange });
  onChange();
}
