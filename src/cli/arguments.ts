// Reads the command line and the variables with yargs.

import yargs, { type Argv } from 'yargs';
import { usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { ALL_OPTIONS, COMMAND_OPTIONS, type CommandName, GENERAL } from '../options/commands.ts';
import { didYouMean, flagOf, type Option, type OptionTable } from '../options/resolve.ts';
import { USAGES, usageLine } from './usage.ts';

export interface Invocation {
  readonly command: CommandName;
  /** The command was written out rather than implied. */
  readonly isNamed: boolean;
  /** By camelCase name, the command's argument included. They are still unchecked. */
  readonly flags: Readonly<Record<string, unknown>>;
  /** The arguments after the first, which only a config with `sites` allows. */
  readonly moreSites: readonly string[];
  readonly wants: 'help' | 'version' | 'run';
}

export const COMMANDS = Object.keys(COMMAND_OPTIONS) as CommandName[];
export const VARIABLE_PREFIX = 'SITEMAPSMITH_';

export function optionsOf(command: CommandName): OptionTable {
  return { ...COMMAND_OPTIONS[command], ...GENERAL };
}

/** Those that can be typed, which a function cannot. */
export function typedOptionsOf(command: CommandName): [name: string, option: Option][] {
  return Object.entries(optionsOf(command)).filter(([, { kind }]) => kind.schema);
}

/** Every value stays text, for the option's own kind to read. */
export function parser(args: readonly string[]): Argv {
  return yargs(args)
    .scriptName('sitemapsmith')
    .detectLocale(false)
    .help(false)
    .version(false)
    .exitProcess(false)
    .parserConfiguration({
      'camel-case-expansion': false,
      'dot-notation': false,
      'parse-numbers': false,
      'parse-positional-numbers': false,
    });
}

/** By camelCase name. Strict parsing would refuse the variables meant for other commands, so they are read on their own. */
export function readVariables(): Record<string, unknown> {
  const { _, $0, ...variables } = parser([]).env(VARIABLE_PREFIX).parseSync();
  return variables;
}

export function readArguments(given: readonly string[]): Invocation {
  const asksForHelp = given[0] === 'help';
  // yargs takes one pair of quotes off `--exec="a" "b"`, so it gets a pair to take.
  const args = given.slice(asksForHelp ? 1 : 0).map((arg) => arg.replace(/^(--[\w-]+=)(["'].*)$/s, '$1"$2"'));
  let command = 'crawl' as CommandName;
  const cli = parser(args).boolean(['help', 'h', 'version']).strictOptions();
  // Strictness is by command. To find the command, yargs need only know which flags take no value.
  const switches = Object.keys(ALL_OPTIONS)
    .filter((name) => !ALL_OPTIONS[name]?.kind.placeholder)
    .map((name) => flagOf(name).slice(2));
  cli.option(Object.fromEntries(switches.map((key) => [key, { type: 'boolean', global: false } as const])));
  for (const name of COMMANDS) {
    cli.command(name === 'crawl' ? [name, '$0'] : name, false, (own) => {
      command = name;
      for (const [option, { kind }] of typedOptionsOf(name))
        own.option(flagOf(option).slice(2), { type: kind.placeholder ? 'string' : 'boolean' });
    });
  }
  let unknown: string | undefined;
  const { _, help, h, version, ...typed } = cli
    .updateStrings({ 'Unknown argument: %s': { one: '%s', other: '%s' } } as never)
    .fail((keys) => {
      unknown = keys.split(', ')[0];
    })
    .parseSync();
  const words = _.map(String);
  const isNamed = words[0] === command;
  const wants = version ? 'version' : help || h || asksForHelp ? 'help' : 'run';
  if (wants !== 'run') return { command, isNamed, wants, flags: {}, moreSites: [] };

  const [argument, ...moreSites] = words.slice(isNamed ? 1 : 0);
  const meant = !isNamed && /^[a-z]+$/i.test(argument ?? '') ? didYouMean(argument as string, COMMANDS) : '';
  if (meant)
    throw usageError(
      `Unknown command ${quote(argument)}.${meant} To crawl a host of that name, write "crawl" before it.`,
    );
  if (unknown !== undefined) throw usageError(whyUnknown(unknown, command));
  const key = USAGES[command].argument?.key;
  if ((moreSites.length > 0 && !USAGES[command].takesSites) || (argument !== undefined && !key))
    throw tooManyArguments(command);
  return {
    command,
    isNamed,
    wants,
    moreSites,
    flags: { ...flagsIn(typed, command, args), ...(key && argument !== undefined && { [key]: argument }) },
  };
}

/** The stray word is not shown: it may be the rest of a header or password that lacked its quotes. */
export function tooManyArguments(command: CommandName): Error {
  return usageError(
    `Too many arguments for "${usageLine(command)}". Put quotes around a value with spaces, and repeat a flag for each of its values.`,
  );
}

function flagsIn(
  typed: Readonly<Record<string, unknown>>,
  command: CommandName,
  args: readonly string[],
): Record<string, unknown> {
  const flags: Record<string, unknown> = {};
  for (const [name, { kind }] of typedOptionsOf(command)) {
    const flag = flagOf(name);
    const value = typed[flag.slice(2)];
    if (value === undefined) continue;
    // yargs reads any word but "true" after a switch's "=" as false.
    const spelt = kind.placeholder
      ? undefined
      : args.findLast((arg) => arg.startsWith(`${flag}=`))?.slice(flag.length + 1);
    flags[name] = spelt ?? (Array.isArray(value) && !kind.repeatable ? value.at(-1) : value);
  }
  return flags;
}

function whyUnknown(key: string, command: CommandName): string {
  const flag = key.length === 1 ? `-${key}` : `--${key}`;
  const flagsOf = (name: CommandName): string[] => typedOptionsOf(name).map(([option]) => flagOf(option));
  const takers = COMMANDS.filter((other) => flagsOf(other).includes(flag));
  if (takers.length > 0) return `${flag} is not an option of ${command}. It belongs to ${takers.join(', ')}.`;
  return `Unknown flag ${flag}.${didYouMean(key, flagsOf(command)) || ` See "sitemapsmith ${command} --help".`}`;
}
