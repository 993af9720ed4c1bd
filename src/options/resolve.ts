import leven from 'leven';
import { SitemapsmithError, usageError } from '../core/errors.ts';
import { BadValue, type Kind } from './kinds.ts';

/** One option. Its flag, config key, variable, library type and reference row all come from this. */
export interface Option<In = never, Out = unknown> {
  readonly kind: Kind<In, Out>;
  readonly help: string;
  readonly default?: unknown;
  /** Its config key and variable are another command's, so this command passes over them. */
  readonly isOnlyFlag?: boolean;
}

export type OptionTable = Readonly<Record<string, Option>>;

/** What a caller passes. */
export type Given<Table extends OptionTable> = {
  [Name in keyof Table]?: Parameters<Table[Name]['kind']['parse']>[0] | undefined;
};

/** What the code gets: checked, converted, and with defaults. */
export type Settings<Table extends OptionTable> = {
  readonly [Name in keyof Table]:
    | ReturnType<Table[Name]['kind']['parse']>
    | (Table[Name] extends { default: unknown } ? never : undefined);
};

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Rewords a message for a program: `--max-pages` becomes `"maxPages"`. What stands in quotes is left alone. */
export function withOptionNames(message: string, names: readonly string[]): string {
  return message.replace(/"[^"\n]*"|(?<![^\s(])--[a-z-]+/g, (word) => {
    const name = names.find((known) => flagOf(known) === word);
    return name ? `"${name}"` : word;
  });
}

/** The error that a library call ends with, which names options where the command names flags. */
export function forPrograms(error: unknown, names: readonly string[]): unknown {
  if (!(error instanceof SitemapsmithError)) return error;
  const message = withOptionNames(error.message, names);
  error.stack = error.stack?.replace(error.message, () => message);
  return Object.assign(error, { message });
}

export function describeOption({ kind, help, default: fallback }: Option): string {
  const hasDefault = fallback !== undefined && fallback !== false && !Array.isArray(fallback);
  return help + (kind.repeatable ? '. Repeatable' : '') + (hasDefault ? `. Default: ${fallback}` : '');
}

/** `others` are keys that the caller reads itself. */
export function resolveOptions<Table extends OptionTable>(
  table: Table,
  given: object,
  others: readonly string[] = [],
): Settings<Table> {
  const known = [...Object.keys(table), ...others];
  if (typeof given !== 'object' || given === null)
    throw usageError(`Pass one object of options, such as { ${known[0]}: … }.`);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) throw usageError(`Unknown option "${unknown}".${didYouMean(unknown, known)}`);
  const entries = Object.entries(table).map(([name, option]) => {
    const value = (given as Record<string, unknown>)[name] ?? option.default;
    return [
      name,
      value === undefined ? undefined : parseOption(option, value, name === 'site' ? 'The site' : flagOf(name)),
    ];
  });
  return Object.fromEntries(entries) as Settings<Table>;
}

/** `label` says where the value came from. */
export function parseOption(option: Option, value: unknown, label: string): unknown {
  try {
    return option.kind.parse(value as never);
  } catch (error) {
    throw error instanceof BadValue ? usageError(`${label} ${error.message}.`) : error;
  }
}

/** A sentence that suggests the nearest of `names`, or nothing when none is near. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const plain = (name: string): string =>
    name
      .slice(0, 60)
      .toLowerCase()
      .replace(/[^a-z\d]/g, '');
  const wanted = plain(typed);
  const scored = names.map((name) => {
    const distance = leven(wanted, plain(name));
    return { name, distance: wanted.length > 3 && plain(name).includes(wanted) ? Math.min(distance, 2) : distance };
  });
  const [best] = scored.sort((a, b) => a.distance - b.distance);
  return best && best.distance <= Math.max(2, wanted.length / 3) ? ` Did you mean ${best.name}?` : '';
}
