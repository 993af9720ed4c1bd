import type { HeaderFacts } from '../model.ts';
import { escapeRawBytes } from '../url/escapes.ts';
import { type Resolve, readRelations, unlessEmpty } from './links.ts';
import { refreshTarget } from './metadata.ts';
import type { Attributes } from './tag.ts';

/** By lower-case name. A repeated header is a list. */
export type Headers = Readonly<Record<string, string | string[] | undefined>>;

export function firstHeader(headers: Headers, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value[0] : value;
}

export function allHeaders(headers: Headers, name: string): string[] {
  const value = headers[name];
  return typeof value === 'string' ? [value] : (value ?? []);
}

export function readHeaders(headers: Headers, resolve: Resolve): HeaderFacts {
  const resolveRaw: Resolve = (href) => resolve(escapeRawBytes(href));
  const refresh = refreshTarget(firstHeader(headers, 'refresh'));
  return {
    etag: firstHeader(headers, 'etag'),
    lastModified: firstHeader(headers, 'last-modified'),
    date: firstHeader(headers, 'date'),
    // Each line stays apart, since a crawler's name holds only to the end of its line.
    robots: unlessEmpty(allHeaders(headers, 'x-robots-tag')),
    ...readRelations(allHeaders(headers, 'link').flatMap(parseLinkHeader), resolveRaw),
    refresh: refresh && resolveRaw(refresh),
    variesByAgent: allHeaders(headers, 'vary').some((value) => /user-agent/i.test(value)) || undefined,
  };
}

/** RFC 8288 section 3: commas and semicolons may stand inside the URL and inside quoted values. */
function parseLinkHeader(value: string): Attributes[] {
  const links: Attributes[] = [];
  for (const [, href, name, quoted, bare] of value.matchAll(
    /<([^<>]*)>|;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s;,]*))/g,
  )) {
    const link = links.at(-1);
    if (href !== undefined) links.push({ href });
    else if (link && name) link[name.toLowerCase()] ??= quoted ?? bare ?? '';
  }
  return links;
}
