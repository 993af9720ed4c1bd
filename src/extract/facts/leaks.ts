import type { Element } from 'domhandler';
import { shorten } from '../../core/text.ts';
import { type Fact, type ParsedPage, unlessEmpty } from '../fact.ts';
import { query, sourceTextIn } from '../query.ts';
import { SHARE_IMAGE } from './resources.ts';

const MAY_HOLD_URL = query(
  'a, area, base, link, meta, img, source, video, audio, script, frame, iframe, embed, form, object, track, use, input, button, [data-bg], [data-background], [data-src]',
);
const SCRIPT = query('script:not([type*="ld+json" i])', { keepsText: true });
const STYLED = query('[style]');
const STYLE = query('style', { keepsText: true });
const MOST_OF_A_PLACE = 50;
const LOCAL_URL =
  /^(?:https?:)?\/\/(?:(?:[\w-]+\.)*localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])(?::\d+)?(?:[/?#]|$)/i;

export type LeakPlace = 'link' | 'canonical' | 'head' | 'media' | 'code' | 'style' | 'data' | 'header';
export type Leak = readonly [place: LeakPlace, address: string, host?: 'local'];

/**
 * The absolute URLs that name the crawled origin, where that is not the public one, or localhost, where the public address is not
 * local. Resolving would hide them.
 */
export const leaks: Fact<readonly Leak[]> = {
  name: 'leaks',
  queries: [MAY_HOLD_URL, SCRIPT, STYLED, STYLE, SHARE_IMAGE],
  read: (page) => unlessEmpty([...crawledHostIn(page), ...localhostIn(page)]),
};

function crawledHostIn({ site, select, jsonLd, served }: ParsedPage): Leak[] {
  if (site.origin === site.crawledOrigin) return [];
  const host = new URL(site.crawledOrigin).host.replace(/[.[\]]/g, '\\$&');
  const naming = new RegExp(`(?:https?:|(?<=^|[\\s,=("'<]))//${host}(?![\\w.:-])[^\\s"'<>)#]*`, 'gi');
  const addressesIn = (text: unknown): string[] => (typeof text === 'string' ? (text.match(naming) ?? []) : []);
  const found = new Map<LeakPlace, Set<string>>();
  const add = (place: LeakPlace, addresses: readonly string[]): void => {
    const known = found.get(place) ?? new Set();
    for (const address of addresses) if (known.size < MOST_OF_A_PLACE) known.add(shorten(address, 300));
    found.set(place, known);
  };
  for (const element of select(MAY_HOLD_URL)) {
    // The sizes of one image are one leak.
    const { style, ...others } = element.attribs;
    add(placeOf(element), Object.values(others).flatMap(addressesIn).slice(0, 1));
  }
  for (const { attribs } of select(STYLED)) add('style', addressesIn(attribs.style));
  for (const style of select(STYLE)) add('style', addressesIn(sourceTextIn(style)));
  for (const script of select(SCRIPT)) add('code', addressesIn(sourceTextIn(script)));
  for (const { fields } of jsonLd) add('data', Object.values(fields).flat().flatMap(addressesIn));
  add('header', served?.linkHeaders.flatMap(addressesIn) ?? []);
  return [...found].flatMap(([place, known]) => [...known].map((address): Leak => [place, address]));
}

/** Only what is followed or loaded counts. Scripts and form fields name localhost for good reasons, such as a default or an example. */
function localhostIn({ site, select }: ParsedPage): Leak[] {
  if (LOCAL_URL.test(site.origin)) return [];
  const found = new Map<string, Leak>();
  const add = (element: Element, value = ''): void => {
    if (found.size >= MOST_OF_A_PLACE || !LOCAL_URL.test(value.trim())) return;
    // The crawled origin may be local too, and its addresses are found already.
    if (URL.parse(value, site.crawledOrigin)?.host === new URL(site.crawledOrigin).host) return;
    const [place, address] = [placeOf(element), shorten(value.trim().replace(/#.*/s, ''), 300)];
    found.set(`${place} ${address}`, [place, address, 'local']);
  };
  for (const element of select(MAY_HOLD_URL))
    add(element, element.attribs.href ?? element.attribs.src ?? element.attribs.action);
  for (const element of select(SHARE_IMAGE)) add(element, element.attribs.content);
  return [...found.values()];
}

function placeOf({ name, attribs: { rel = '', hreflang } }: Element): LeakPlace {
  if (['a', 'area', 'form', 'button'].includes(name)) return 'link';
  if (name === 'script' || /stylesheet|preload/i.test(rel)) return 'code';
  if (/canonical/i.test(rel) || hreflang !== undefined) return 'canonical';
  return ['link', 'meta', 'base'].includes(name) ? 'head' : 'media';
}
