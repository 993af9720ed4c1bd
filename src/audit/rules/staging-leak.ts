import { type LeakPlace, leaks } from '../../extract/facts/leaks.ts';
import { valuesOf } from '../../store/facts.ts';
import { some } from '../../text.ts';
import { mentionsOf } from '../linking.ts';
import type { Fault, Rule } from '../rule.ts';

/** With more addresses than this in one kind of place, they are one finding. */
const MOST_APART = { atLeast: 3, usually: 20 };
const PLACES: Readonly<Record<LeakPlace, readonly [one: string, many: string]>> = {
  link: ['A link or form', 'links and forms'],
  canonical: ['A canonical or hreflang link', 'canonical and hreflang links'],
  head: ['A link or meta element', 'link and meta elements'],
  media: ['An image or other media', 'images and other media'],
  code: ['A script or stylesheet', 'scripts and stylesheets'],
  style: ['An inline style', 'inline styles'],
  data: ['Structured data', 'blocks of structured data'],
  header: ['The Link header', 'Link headers'],
};

export const stagingLeak: Rule = {
  name: 'staging-leak',
  title: 'Addresses of a test site',
  severity: 'error',
  means:
    'With --public-url: pages name the crawled origin in an absolute URL, in their links, media, inline scripts and styles, or Link header.',
  matters: 'If the address is built in, production will send visitors and engines to the staging host.',
  fix: 'Write the URL as a path, or build the site with its public address.',
  fixedOn: 'both',
  needs: ['staging'],
  facts: [leaks],
  *find({ pages, listed }): Generator<Fault> {
    const addresses = new Map<LeakPlace, Set<string>>();
    for (const { value } of valuesOf(pages, leaks, 'seen')) {
      for (const [place, address] of value) {
        const known = addresses.get(place) ?? new Set<string>();
        if (known.size <= MOST_APART.usually) addresses.set(place, known.add(address));
      }
    }
    // An address for about each page comes from a template or a setting, and is fixed once.
    const sizeOf = (place: LeakPlace): number => addresses.get(place)?.size ?? 0;
    const most = Math.max(MOST_APART.atLeast, Math.min(MOST_APART.usually, listed * 0.75));
    const isBuiltIn = (place: LeakPlace): boolean =>
      sizeOf(place) > (sizeOf('link') > most ? MOST_APART.atLeast : most);
    const mentions = mentionsOf(pages, leaks, ([place, address]) => (isBuiltIn(place) ? place : `${place} ${address}`));
    for (const { item, foundOn: all } of mentions.values()) {
      const [[place, address], [url = '', ...foundOn]] = [item, all];
      const [one, many] = PLACES[place];
      const examples = [...(addresses.get(place) ?? [])].slice(0, 3);
      yield isBuiltIn(place)
        ? {
            url,
            foundOn,
            subject: many,
            message: `Many of the site's ${many} name the crawled host, such as ${some(examples)}`,
          }
        : { url, foundOn, subject: address, message: `${one} names ${address}` };
    }
  },
};
