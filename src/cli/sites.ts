// Picks the sites of a config that a command means, and gives each its own options.
import { resolve } from 'node:path';
import { usageError } from '../core/errors.ts';
import { some } from '../core/text.ts';
import { siteNameOf } from '../crawl/state-file.ts';
import { realPathOf } from '../crawl/state-folder.ts';
import { splitCredentials } from '../http/credentials.ts';
import { isBucketUrl, isFolderPath, site as siteKind } from '../options/addresses.ts';
import { COMMAND_OPTIONS, type CommandName, GENERAL } from '../options/commands.ts';
import { flagOf, type OptionTable, resolveOptions, type Settings } from '../options/resolve.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import type { Layers, Values } from './config.ts';

export interface ConfiguredSite {
  readonly name: string;
  /** Its place in `sites`, from 1. */
  readonly number: number;
  /** To pass to the command, and the same once checked. */
  readonly options: Values;
  readonly settings: Partial<Settings<typeof COMMAND_OPTIONS.schedule>>;
}

/** The options whose file holds one site's data. */
const OWN_FILES = ['state', 'dates', 'pages', 'report', 'suggestRedirects'];

function withoutGeneral(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !Object.hasOwn(GENERAL, name)));
}

/** Each item is laid over the shared keys alone, so nothing of one site reaches another. */
function configuredSites(command: CommandName, { shared, sites = [] }: Layers, typed: Values): ConfiguredSite[] {
  const table: OptionTable = COMMAND_OPTIONS[command];
  return sites.map((item, i) => {
    const options = withoutGeneral({ ...shared, ...item, ...typed, site: item.site });
    const settings: ConfiguredSite['settings'] = resolveOptions(table, options, Object.keys(options));
    return { name: siteNameOf({ site: settings.site, publicUrl: undefined }), number: i + 1, options, settings };
  });
}

/** Where the site is crawled, and where it is public. */
function addressesOf({ name, settings }: ConfiguredSite): URL[] {
  return [name, settings.publicUrl].flatMap((address) => parseHttpUrl(address ?? '') ?? []);
}

/** A name is a site's folder, its address, or a host, which stands for every site on it. */
function sitesCalled(typed: string, sites: readonly ConfiguredSite[]): ConfiguredSite[] {
  const folders = sites.filter(({ name }) => isFolderPath(name) && resolve(name) === resolve(typed));
  if (folders.length > 0 || isFolderPath(typed)) return folders;
  let url: URL;
  try {
    url = new URL(splitCredentials(siteKind.parse(typed)).url);
  } catch {
    return [];
  }
  const pathIn = ({ pathname }: URL): string => pathname.replace(/\/$/, '');
  const isHost = !typed.includes('/');
  return sites.filter((site) =>
    addressesOf(site).some((own) => own.host === url.host && (isHost || pathIn(own) === pathIn(url))),
  );
}

/** All the sites, or those that the command line names, in the config's order. */
export function chooseSites(command: CommandName, layers: Layers, moreNames: readonly string[]): ConfiguredSite[] {
  const names = layers.typed.site === undefined ? [] : [String(layers.typed.site), ...moreNames];
  const asConfigured = configuredSites(command, layers, {});
  const named = names.flatMap((name, i) => {
    const found = sitesCalled(name, asConfigured);
    if (found.length > 0) return found.map(({ number }) => number);
    // The word is not shown: it may be the rest of a header or password that lacked its quotes.
    const which = names.length > 1 ? `Argument ${i + 1}` : 'The site that you named';
    const known = asConfigured.map((site) => site.name);
    throw usageError(
      `${which} is not among the config's "sites": ${some(known, 10)}. Add it, or pass another --config.`,
    );
  });
  const isChosen = ({ number }: ConfiguredSite): boolean => names.length === 0 || named.includes(number);
  const chosen = configuredSites(command, layers, layers.typed).filter(isChosen);
  // Sites that share an output would also replace each other's files when they are run one at a time.
  const others = asConfigured.filter((site) => !isChosen(site));
  refuseSharing(chosen, others);
  return chosen;
}

/** For a command that is about one site: the options of the one that `--site` names, or that the URL of `why` is on. */
export function optionsOfOneSite(command: CommandName, layers: Layers): Values | undefined {
  if (!('site' in COMMAND_OPTIONS[command])) return undefined;
  const sites = configuredSites(command, layers, layers.typed);
  if (layers.typed.site !== undefined) return sitesCalled(String(layers.typed.site), sites)[0]?.options;
  const url = parseHttpUrl(String(layers.typed.url));
  const roots = sites.flatMap((site) => addressesOf(site).map((address) => ({ site, root: new URL('.', address) })));
  return roots
    .filter(({ root }) => root.host === url?.host && url.pathname.startsWith(root.pathname))
    .sort((a, b) => b.root.pathname.length - a.root.pathname.length)[0]?.site.options;
}

/** The folder or bucket that the site is published to, as the config has it. */
function outputOf({ name, settings: { out } }: ConfiguredSite): string {
  return typeof out === 'object' ? out.name : (out ?? (isFolderPath(name) ? name : '.'));
}

/** What the site writes: a key that is equal for equal places, the place in words, and the option that moves it. */
function placesOf(site: ConfiguredSite): [key: string, shown: string, option: string][] {
  const { name, out, format } = site.settings;
  const places = OWN_FILES.flatMap((option) => {
    const paths = [(site.settings as Values)[option] ?? []].flat() as string[];
    return paths.map((path): [string, string, string] => [realPathOf(path), path, `"${option}" (${flagOf(option)})`]);
  });
  // Only a command that writes a sitemap has a format.
  if (name === undefined || format === undefined) return places;
  const output = outputOf(site);
  const key = typeof out === 'object' || isBucketUrl(output) ? output : realPathOf(output);
  return [[`${key}\n${name.toLowerCase()}`, `the sitemap "${name}" in ${output}`, '"out" or "name"'], ...places];
}

function refuseSharing(chosen: readonly ConfiguredSite[], others: readonly ConfiguredSite[]): void {
  const owners = new Map<string, ConfiguredSite>();
  for (const site of [...chosen, ...others]) {
    for (const [key, shown, option] of placesOf(site)) {
      // A site that is split by section may write any file whose name starts with its own.
      const covers = (stem: string, by: ConfiguredSite, name: string): boolean =>
        by.settings.split === 'section' && stem.includes('\n') && name.startsWith(`${stem}-`);
      const [, owner = site] =
        [...owners].find(([known, by]) => known === key || covers(known, by, key) || covers(key, site, known)) ?? [];
      owners.set(key, owner);
      if (owner !== site && chosen.includes(owner))
        throw usageError(
          `Items ${owner.number} and ${site.number} of "sites" (${owner.name} and ${site.name}) would both write ${shown}. Give each its own ${option}.`,
        );
    }
  }
}
