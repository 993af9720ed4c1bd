import { some } from '../../core/text.ts';
import { type Leak, type LeakPlace, leaks } from '../../extract/facts/leaks.ts';
import { valuesOf } from '../../store/facts.ts';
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

/** Platforms that print their own address everywhere, known by the paths that they print. */
const PLATFORMS: readonly { readonly mark: RegExp; readonly advice: string }[] = [
  {
    mark: /\/wp-(?:content|includes|json)\//,
    advice: 'WordPress prints the address in its settings. Change it at launch with wp search-replace',
  },
];
const ANY_PLATFORM = 'If the site prints the address in its settings, change that at launch';

/** Addresses on localhost are counted apart, so that a site's own host does not bury them. */
const groupOf = ([place, , host]: Leak): string => (host ? `${host} ${place}` : place);

export const stagingLeak: Rule = {
  name: 'staging-leak',
  title: 'Addresses of a test site',
  severity: 'error',
  means:
    'Pages name the staging host that was crawled in an absolute URL, in their links, media, inline scripts and styles, or Link header. Or a link, file or share image is on localhost, and the public address is not.',
  matters: 'If the address is built in, production will send visitors and engines to the staging host.',
  fix: 'Write the URL as a path, or build the site with its public address. A site that prints its own host everywhere, as WordPress does, takes it from a setting: change that at launch.',
  hint: 'Until then, audit such a site without --public-url.',
  fixedOn: 'both',
  facts: [leaks],
  isAboutOnePage: true,
  *find({ pages, mentions, listed }): Generator<Fault> {
    const addresses = new Map<string, Set<string>>();
    let platform: (typeof PLATFORMS)[number] | undefined;
    for (const { value } of valuesOf(pages, leaks, 'seen')) {
      for (const leak of value) {
        const [, address, host] = leak;
        const known = addresses.get(groupOf(leak)) ?? new Set<string>();
        if (known.size <= MOST_APART.usually) addresses.set(groupOf(leak), known.add(address));
        if (!host) platform ??= PLATFORMS.find(({ mark }) => mark.test(address));
      }
    }
    // An address for about each page comes from a template or a setting, and is fixed once.
    const sizeOf = (group: string): number => addresses.get(group)?.size ?? 0;
    const most = Math.max(MOST_APART.atLeast, Math.min(MOST_APART.usually, listed * 0.75));
    const isEverywhere = sizeOf('link') > most;
    const isBuiltIn = (leak: Leak): boolean => sizeOf(groupOf(leak)) > (isEverywhere ? MOST_APART.atLeast : most);
    const found = mentions.of(leaks, (leak) => (isBuiltIn(leak) ? groupOf(leak) : `${leak[0]} ${leak[1]}`));
    for (const { item, foundOn: all } of found.values()) {
      const [[place, address, host], [url = '', ...foundOn]] = [item, all];
      const [one, many] = PLACES[place];
      if (!isBuiltIn(item)) {
        yield { url, foundOn, subject: address, message: `${one} names ${address}` };
        continue;
      }
      const examples = some([...(addresses.get(groupOf(item)) ?? [])].slice(0, 3));
      const advice = groupOf(item) === 'link' ? `${platform?.advice ?? ANY_PLATFORM}. ` : '';
      yield {
        url,
        foundOn,
        subject: host ? `${many} on localhost` : many,
        message: `${advice}Many of the site's ${many} name ${host ? 'localhost' : 'the crawled host'}, such as ${examples}`,
      };
    }
  },
};
