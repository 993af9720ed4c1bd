// The site's folders. One is divided only when it is opened.

import { readable } from '../shared/matching.ts';
import { type Address, originOf } from './audit.ts';

export interface Branch {
  readonly name: string;
  /** What every URL in a folder starts with. Null for a leaf, which has one member. */
  readonly prefix: string | null;
  readonly members: readonly Address[];
}

/** A folder for each origin, the site's own first. What is no http or https URL stands alone. */
export function roots(addresses: readonly Address[], siteOrigin: string): Branch[] {
  const { folders, loose } = divide(addresses, ({ url }) => {
    const origin = originOf(url);
    return origin && url[origin.length] === '/' ? `${origin}/` : null;
  });
  const isOwn = (prefix: string): number => Number(prefix === `${siteOrigin}/`);
  return [
    ...[...folders].sort(([a], [b]) => isOwn(b) - isOwn(a)).map(([prefix, members]) => branch(prefix, prefix, members)),
    ...loose.map((address) => branch(address.label, null, [address])),
  ];
}

/** The folder's own page, then its folders, then its other pages. A path's queries make a folder too. */
export function childrenOf({ prefix, members }: Branch): Branch[] {
  if (prefix === null) return [];
  const { folders, loose } = divide(members, ({ url }) => {
    const end = prefix.endsWith('?') ? -1 : url.slice(prefix.length).search(/[/?]/);
    return end < 0 ? null : url.slice(0, prefix.length + end + 1);
  });
  const nameOf = (url: string): string => readable(url.slice(prefix.length));
  const [own, inner, leaves]: [Branch[], Branch[], Address[]] = [[], [], []];
  for (const address of loose) {
    // `/blog` is the page of the folder `/blog/`.
    const folder = folders.get(`${address.url}/`) ?? folders.get(`${address.url}?`);
    if (address.url.length <= prefix.length) own.push(branch(address.label, null, [address]));
    else if (folder) folder.unshift(address);
    else leaves.push(address);
  }
  for (const [path, inside] of folders) {
    if (inside.length > 1) inner.push(branch(nameOf(path), path, inside));
    else leaves.push(...inside);
  }
  leaves.sort((a, b) => a.place - b.place);
  return [...own, ...inner, ...leaves.map((address) => branch(nameOf(address.url), null, [address]))];
}

function divide(
  addresses: readonly Address[],
  folderOf: (address: Address) => string | null,
): { folders: Map<string, Address[]>; loose: Address[] } {
  const folders = new Map<string, Address[]>();
  const loose: Address[] = [];
  for (const address of addresses) {
    const path = folderOf(address);
    if (path === null) loose.push(address);
    else if (folders.has(path)) folders.get(path)?.push(address);
    else folders.set(path, [address]);
  }
  return { folders, loose };
}

function branch(name: string, prefix: string | null, members: readonly Address[]): Branch {
  return { name, prefix, members };
}
