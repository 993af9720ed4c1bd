// The kinds of value that options take. Each reads both a flag's text and a JSON or library value.
import { grouped, quote } from '../core/text.ts';

/** Thrown by a kind with the end of the sentence "--flag …". */
export class BadValue extends Error {}

export interface Kind<In, Out> {
  /** Stands for the value in help. A switch has none. */
  readonly placeholder?: string;
  readonly repeatable?: boolean;
  /** For the JSON config file. An option that only code can give has none, and no flag or variable either. */
  readonly schema?: Readonly<Record<string, unknown>>;
  /** Checks its argument at run time too, since it comes from users. */
  parse(value: In): Out;
}

export function expected(what: string, value: unknown): BadValue {
  return new BadValue(`must be ${what}, not ${quote(value)}`);
}

export const flag: Kind<boolean, boolean> = {
  schema: { type: 'boolean' },
  parse(value) {
    if (/^(?:true|1|yes|on)$/i.test(String(value))) return true;
    if (/^(?:false|0|no|off)$/i.test(String(value))) return false;
    throw expected('true or false', value);
  },
};

/** Text that `read` turns into the setting. */
export function textAs<Out>(placeholder: string, read: (text: string) => Out): Kind<string, Out> {
  return {
    placeholder,
    schema: { type: 'string', minLength: 1 },
    parse(value) {
      if (typeof value !== 'string')
        throw new BadValue(`must be text, not ${value === null ? 'null' : `a ${typeof value}`}`);
      if (value.trim() === '') throw new BadValue('needs a value');
      return read(value);
    },
  };
}

export function text(placeholder: string): Kind<string, string> {
  return textAs(placeholder, (value) => value);
}

export function choice<const Name extends string>(names: readonly Name[]): Kind<Name, Name> {
  return {
    placeholder: names.join('|'),
    schema: { enum: names },
    parse(value) {
      const name = names.find((known) => known === String(value).trim().toLowerCase());
      if (name === undefined) throw expected(`one of ${names.join(' | ')}`, value);
      return name;
    },
  };
}

function numberOf(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /\d/.test(value)
    ? Number(value.replace(/(?<=[1-9]\d*)[,_](?=\d{3}\b)/g, ''))
    : Number.NaN;
}

export function integer(minimum: number, maximum = Number.MAX_SAFE_INTEGER): Kind<number, number> {
  const bounded = maximum < Number.MAX_SAFE_INTEGER;
  return {
    placeholder: 'n',
    schema: { type: 'integer', minimum, ...(bounded && { maximum }) },
    parse(value) {
      const n = numberOf(value);
      if (Number.isInteger(n) && n >= minimum && n <= maximum) return n;
      throw expected(
        `a whole number ${bounded ? `from ${grouped(minimum)} to ${grouped(maximum)}` : `of ${minimum} or more`}`,
        value,
      );
    },
  };
}

export function decimal(minimum: number, maximum: number): Kind<number, number> {
  return {
    placeholder: 'n',
    schema: { type: 'number', minimum, maximum },
    parse(value) {
      const n = numberOf(value);
      if (n >= minimum && n <= maximum) return n;
      throw expected(`a number from ${minimum} to ${grouped(maximum)}`, value);
    },
  };
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/;

/** In milliseconds, as is a program's number. Text needs its unit, since a person may mean seconds. */
export function duration(maximumDays: number): Kind<string | number, number> {
  return {
    placeholder: 'duration',
    schema: { type: 'string', pattern: DURATION.source },
    parse(value) {
      const [, amount, unit = ''] = DURATION.exec(String(value).trim()) ?? [];
      const ms = Math.round(typeof value === 'number' ? value : Number(amount) * (UNIT_MS[unit] ?? 0));
      if (!(ms > 0)) throw expected('a duration such as 500ms, 30s, 15m, 6h or 1d', value);
      if (ms > maximumDays * 86_400_000) throw expected(`at most ${maximumDays}d`, value);
      return ms;
    },
  };
}

export function callback<Callback>(): Kind<Callback, Callback> {
  return {
    parse(value) {
      if (typeof value !== 'function')
        throw new BadValue('must be a function, which only a program or sitemapsmith.config.js can give');
      return value;
    },
  };
}

export function list<In, Out>(kind: Kind<In, Out>): Kind<In | readonly In[], readonly Out[]> {
  return {
    placeholder: kind.placeholder ?? '',
    repeatable: true,
    schema: { anyOf: [kind.schema, { type: 'array', items: kind.schema }] },
    parse: (value) => ([value].flat() as In[]).map((item) => kind.parse(item)),
  };
}
