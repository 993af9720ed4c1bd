import { Element } from 'domhandler';
import type { HeaderFacts } from '../core/outcome.ts';
import { allHeaders, firstHeader, type HeaderMap } from '../http/headers.ts';
import { escapeRawBytes } from '../url/escapes.ts';
import { type Resolve, unlessEmpty } from './fact.ts';
import { readRefresh, readRelations } from './facts/directives.ts';

const HEAD = new Element('head', {}, []);

export function readHeaders(headers: HeaderMap, resolve: Resolve): HeaderFacts {
  const resolveRaw: Resolve = (href) => resolve(escapeRawBytes(href));
  return {
    etag: firstHeader(headers, 'etag'),
    lastModified: firstHeader(headers, 'last-modified'),
    date: firstHeader(headers, 'date'),
    // Header lines are not joined, since a crawler's name applies only to the rest of its own line.
    robots: unlessEmpty(allHeaders(headers, 'x-robots-tag')),
    ...readRelations(allHeaders(headers, 'link').flatMap(parseLinkHeader), resolveRaw),
    ...readRefresh(firstHeader(headers, 'refresh'), resolveRaw),
    variesByAgent: allHeaders(headers, 'vary').some((value) => /user-agent/i.test(value)) || undefined,
  };
}

/**
 * Gives each link as a `link` element. RFC 8288 section 3: commas and semicolons may stand inside the URL and inside quoted
 * values. The package http-link-header is not used, since it loses the link after a parameter without a value, such as `crossorigin`.
 */
export function parseLinkHeader(value: string): Element[] {
  const links: Element[] = [];
  for (const [, href, name, quoted, bare] of value.matchAll(
    /<([^<>]*)>|;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s;,]*))/g,
  )) {
    const link = links.at(-1);
    if (href !== undefined) links.push(Object.assign(new Element('link', { href }), { parent: HEAD }));
    else if (link && name) link.attribs[name.toLowerCase()] ??= quoted ?? bare ?? '';
  }
  // RFC 8288 section 3.2: a link with an anchor is about another resource.
  return links.filter(({ attribs }) => !attribs.anchor);
}
