// Decides which extensions a crawl writes: those that the options ask for, and those of the site's own sitemap that they do not decline.

import { EXTENSION_NAMES, type ExtensionName } from '../core/entry.ts';
import type { Destination } from '../core/model.ts';
import type { Warn } from '../core/warnings.ts';
import type { CrawlSettings } from '../options/commands.ts';
import { flagOf } from '../options/resolve.ts';
import { newsFileNames } from '../sitemap/index-file.ts';
import { hasOurMark } from '../sources/sitemap-in-out.ts';

function hasPlaceFor(name: ExtensionName, { engine, format }: CrawlSettings): boolean {
  return engine !== 'baidu' && (format !== 'txt' || name === 'news');
}

/** Turns off the extensions that the engine or the format has no place for. */
export function withUsableExtensions(settings: CrawlSettings, warn: Warn): CrawlSettings {
  const unusable = EXTENSION_NAMES.filter((name) => !hasPlaceFor(name, settings));
  const asked = unusable.filter((name) => settings[name]);
  if (asked.length > 0)
    warn(
      'extensions-dropped',
      `${asked.map(flagOf).join(', ')} cannot be written with ${settings.engine === 'baidu' ? '--engine baidu' : '--format txt'}.`,
    );
  return { ...settings, ...Object.fromEntries(unusable.map((name) => [name, false])) };
}

/** Those about which the options say nothing. Another program's news sitemap under our name is left to that program. */
export async function undecidedExtensions(settings: CrawlSettings, destination: Destination): Promise<ExtensionName[]> {
  const undecided = EXTENSION_NAMES.filter((name) => settings[name] === undefined);
  for (const file of undecided.includes('news') ? newsFileNames(settings.name) : []) {
    const content = await destination.read(file);
    if (content && !hasOurMark(file, content)) return undecided.filter((name) => name !== 'news');
  }
  return undecided;
}

export function withExtensions(settings: CrawlSettings, names: readonly ExtensionName[]): CrawlSettings {
  return { ...settings, ...Object.fromEntries(names.map((name) => [name, true])) };
}
