// Vercel's rules outside vercel.json, which are not followed. They are read only to learn which paths they may answer.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Warn } from '../../core/warnings.ts';
import { VERCEL_PROGRAMS } from './find-host.ts';
import type { RuleReader } from './rule-reader.ts';

interface Program {
  readonly cleanUrls?: boolean | undefined;
  readonly trailingSlash?: boolean | undefined;
  /** Every piece of text in it that starts with a slash. */
  readonly paths: readonly string[];
}

/** A comment, or text in quotes. Matching both at once keeps the `/*` of a path from starting a comment. */
const COMMENT_OR_TEXT = /\/\/.*|\/\*[\s\S]*?\*\/|(['"`])((?:\\.|(?!\1)[^\\\n]){0,2000})\1/g;

/** Takes from vercel.ts what can be seen without running it. */
export function skimProgram(reader: RuleReader, warn: Warn): Program {
  const file = VERCEL_PROGRAMS.find((name) => existsSync(name));
  if (file === undefined) return { paths: [] };
  warn(
    'rule-skipped',
    `The rules of ${file} are not followed, since it is a program, which is not run. Links to the paths that it spells out are not checked.`,
  );
  const paths: string[] = [];
  const code = reader.readConfig(file).replace(COMMENT_OR_TEXT, (_, _quote, text = '') => {
    if (text.startsWith('/')) paths.push(text.replace(/\\(.)/g, '$1').replace(/\$\{[^{}]*\}/g, '(.*)'));
    return /^\w+$/.test(text) ? text : '';
  });
  const switchOf = (name: string): boolean | undefined => {
    const value = new RegExp(`\\b${name}\\s*:\\s*(true|false)\\b`).exec(code)?.[1];
    return value === undefined ? undefined : value === 'true';
  };
  return { paths, cleanUrls: switchOf('cleanUrls'), trailingSlash: switchOf('trailingSlash') };
}

type Rows = readonly { readonly source?: unknown }[];

/** By the ending of a file of bulk redirects. */
const BULK_FORMATS: Readonly<Record<string, (text: string) => Rows | Promise<Rows>>> = {
  '.json': (text) => JSON.parse(text),
  '.jsonl': (text) => (text.match(/\S.*/g) ?? []).map((line) => JSON.parse(line)),
  '.csv': async (text) =>
    (await import('csv-parse/sync')).parse<Rows[number]>(text, {
      columns: true,
      relaxColumnCount: true,
      skipEmptyLines: true,
      trim: true,
    }),
};

/** The old paths in the file or folder that `bulkRedirectsPath` names. If they cannot be read, any path may be among them. */
export async function bulkSourcesIn(path: string | undefined, reader: RuleReader, warn: Warn): Promise<string[]> {
  if (path === undefined) return [];
  const notFollowed = `The redirects of ${path}, which vercel.json names as bulkRedirectsPath, are not followed.`;
  try {
    const files = statSync(path).isDirectory()
      ? readdirSync(path, { recursive: true, encoding: 'utf8' })
          .filter((name) => extname(name) in BULK_FORMATS)
          .map((name) => join(path, name))
      : [path];
    let rows: Rows = [];
    for (const file of files) {
      const parse = BULK_FORMATS[extname(file)];
      rows = rows.concat(parse ? await parse(reader.readConfig(file)) : {});
    }
    // A row without a source throws, as a file that cannot be parsed does.
    const sources = rows.map(({ source }) => (source as string).replace(/^https?:\/\/[^/]*|\?.*/g, ''));
    warn('rule-skipped', `${notFollowed} Links to their old paths are not checked.`);
    return sources;
  } catch {
    warn(
      'rule-skipped',
      `${notFollowed} It is missing, too large, or not CSV, JSON or JSONL with a "source" in each row, so no link to a missing file counts as broken.`,
    );
    return ['/*'];
  }
}
