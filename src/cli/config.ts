// Reads the variables and the config file.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { Warn } from '../core/warnings.ts';
import { readText } from '../files/read.ts';
import { isFolderPath } from '../options/addresses.ts';
import { ALL_OPTIONS, CONFIG_FILES, GENERAL } from '../options/commands.ts';
import { didYouMean, flagOf, type Option, type OptionTable, parseOption } from '../options/resolve.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { isSameSite } from '../url/site.ts';
import { readVariables, VARIABLE_PREFIX } from './arguments.ts';

export type Values = Record<string, unknown>;

/** The values for one command, from the weakest to the strongest. */
export interface Layers {
  /** The config's top level. */
  readonly shared: Values;
  /** The items of its `sites`, if it has that key. Each has a `site`. */
  readonly sites: readonly Values[] | undefined;
  /** The variables and flags. */
  readonly typed: Values;
}

export function variableOf(name: string): string {
  return flagOf(name).slice(2).replaceAll('-', '_').toUpperCase();
}

/**
 * The values for the options of `table`. Each is checked here, so that an error can say where it was written. `writesConfig` is
 * for a command that makes the config file if it is not there.
 */
export async function readLayers(
  options: OptionTable,
  flags: Readonly<Values>,
  warn: Warn,
  writesConfig = false,
): Promise<Layers> {
  const table = Object.fromEntries(Object.entries(options).filter(([, { isOnlyFlag }]) => !isOnlyFlag));
  const variables: Values = {};
  for (const [name, typed] of Object.entries(readVariables())) {
    const option = table[name];
    // Only a warning: the environment is not always the user's own to fix.
    if (!Object.hasOwn(ALL_OPTIONS, name)) {
      const meant = didYouMean(name, Object.keys(ALL_OPTIONS).map(variableOf)).replace(
        'mean ',
        `mean ${VARIABLE_PREFIX}`,
      );
      warn('unknown-variable', `${VARIABLE_PREFIX}${variableOf(name)} is no option.${meant}`);
    } else if (option && typed !== '' && !(name in flags)) {
      variables[name] = option.kind.repeatable ? listIn(String(typed)) : typed;
      parseOption(option, variables[name], VARIABLE_PREFIX + variableOf(name));
    }
  }
  const path = ((flags.config ?? variables.config) as string | undefined) ?? defaultFile();
  const isAbsent = path === undefined || (writesConfig && !existsSync(path));
  const { shared, sites }: Omit<Layers, 'typed'> = isAbsent
    ? { shared: {}, sites: undefined }
    : await readConfig(path, warn);
  const typed = { ...variables, ...flags };
  if (isForAnotherSite(typed.site ?? typed.sitemap, sites?.map(({ site }) => site) ?? [shared.site])) {
    delete shared.auth;
    delete shared.header;
  }
  const known = (values: Values): Values =>
    Object.fromEntries(Object.entries(values).filter(([name]) => name in table));
  return { shared: known(shared), sites: sites?.map(known), typed };
}

/** A config's credentials belong to the sites that it names, if it names any. `asked` is the address that was typed. */
function isForAnotherSite(asked: unknown, configured: readonly unknown[]): boolean {
  const urlOf = (typed: unknown): string | undefined => {
    const text = String(typed).trim();
    const url = isFolderPath(text) ? undefined : parseHttpUrl(/^https?:/i.test(text) ? text : `https://${text}`);
    return url && `${url.origin}/`;
  };
  const url = asked === undefined ? undefined : urlOf(asked);
  if (url === undefined || !configured.some(Boolean)) return false;
  // Among `sites`, a host's name alone picks a site under any scheme.
  const isNamed = (own: string): boolean => isSameSite(own, url) || new URL(own).host === asked;
  return !configured.map(urlOf).some((own) => own !== undefined && isNamed(own));
}

/** A JSON array, or one value a line. Commas and spaces are ordinary characters in patterns and headers. */
function listIn(typed: string): unknown {
  try {
    if (typed.trimStart().startsWith('[')) return JSON.parse(typed);
  } catch {}
  return typed.split(/\r?\n/).filter((line) => line.trim() !== '');
}

function defaultFile(): string | undefined {
  const found = CONFIG_FILES.filter((path) => existsSync(path));
  if (found.length > 1)
    throw usageError(`There are several config files here: ${found.join(', ')}. Keep one, or name one with --config.`);
  return found[0];
}

function isObject(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

async function readConfig(path: string, warn: Warn): Promise<Omit<Layers, 'typed'>> {
  const isCode = /\.[cm]?js$/i.test(path);
  const config = isCode ? await importConfig(path) : parseConfig(readText(path, 'the config file'), path);
  if (!isObject(config))
    throw usageError(`${path} must ${isCode ? 'export one object as its default' : 'hold one JSON object'}.`);
  const { $schema: _, sites: items, ...shared } = config;
  checkKeys(shared, path, isCode);
  if (items === undefined || items === null) return { shared, sites: undefined };
  if (!Array.isArray(items) || items.length === 0)
    throw usageError(`"sites" in ${path} must be a list such as [{ "site": "www.example.com", "out": "maps" }].`);
  const sites = items.map((item: unknown, i): Values => {
    const where = `item ${i + 1} of "sites" in ${path}`;
    const own = typeof item === 'string' ? { site: item } : item;
    if (!isObject(own)) throw usageError(`There must be an object with a "site" as ${where}.`);
    const general = Object.keys(own).find((name) => name === 'sites' || Object.hasOwn(GENERAL, name));
    if (general) throw usageError(`"${general}" is for the whole command. Move it out of ${where}.`);
    checkKeys(own, where, isCode);
    const site = own.site ?? shared.site;
    if (!site) throw usageError(`There is no "site" in ${where}.`);
    return { ...own, site };
  });
  if (shared.site && !sites.some(({ site }) => site === shared.site))
    warn('unused-site', `The "site" at the top of ${path} is not run, since every item of "sites" has its own.`);
  return { shared, sites };
}

function checkKeys(values: Values, where: string, isCode: boolean): void {
  for (const [name, value] of Object.entries(values)) {
    if (!Object.hasOwn(ALL_OPTIONS, name))
      throw usageError(
        `Unknown key ${quote(name)} in ${where}.${didYouMean(name, [...Object.keys(ALL_OPTIONS), 'sites'])}`,
      );
    const option = ALL_OPTIONS[name] as Option;
    // To a program a number is milliseconds, but whoever writes "every": 3600 in JSON may mean seconds.
    const needsUnit = !isCode && typeof value === 'number' && option.kind.placeholder === 'duration';
    if (value !== null && value !== undefined)
      parseOption(option, needsUnit ? String(value) : value, `"${name}" in ${where}`);
  }
}

async function importConfig(path: string): Promise<unknown> {
  // Node would load the file even if its bytes were not valid.
  readText(path, 'the config file');
  try {
    return (await import(pathToFileURL(resolve(path)).href)).default;
  } catch (error) {
    throw usageError(`Cannot load ${path}: ${messageOf(error).split('\n', 1)[0]}`);
  }
}

function parseConfig(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file, which may hold a secret.
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const where = position ? ` on line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw usageError(`${path} is not valid JSON${where}. Look for a comment, a comma too many or a missing quote.`);
  }
}
