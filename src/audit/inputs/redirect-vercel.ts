// Reads the `redirects` of vercel.json as a redirect map.
import { usageError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { linesOf } from '../../visit/folder/rules.ts';
import { isUrlOrPath, type TypedRule } from './redirect-rules.ts';

/** In Vercel's syntax, these start a parameter or a group unless a backslash comes first. */
const PARAMETER = /(?<!\\)[:(*{]/;

export function rulesInVercelConfig(text: string, name: string): TypedRule[] {
  const refuse = (cause: string): Error => usageError(`--redirects ${quote(name)} ${cause}.`);
  let redirects: unknown;
  try {
    redirects = JSON.parse(text).redirects;
  } catch {
    throw refuse('is not valid JSON. Look for a comment, a comma too many or a missing quote');
  }
  if (!Array.isArray(redirects) || redirects.length === 0)
    throw refuse('has no list of "redirects". Give a vercel.json that has one, or a table of old and new addresses');
  const lines = linesOf(
    text,
    redirects.map(() => '"source"'),
    text.search(/"redirects"\s*:/),
  );
  return redirects.map((redirect, i): TypedRule => {
    const { source, destination: to, has, missing } = Object(redirect);
    if (typeof source !== 'string' || typeof to !== 'string')
      throw refuse(
        `lacks "source" or "destination" in redirect ${i + 1}. Give a vercel.json, or export the rules as CSV`,
      );
    const rule = { line: lines[i] as number, from: source.replace(/\\(.)/g, '$1'), to };
    if (PARAMETER.test(source)) return { ...rule, unchecked: 'a wildcard or pattern' };
    if (has?.length || missing?.length) return { ...rule, unchecked: 'a condition' };
    const bad = [rule.from, to].find((address) => !isUrlOrPath(address));
    if (bad !== undefined)
      throw refuse(`has ${quote(bad)} on line ${rule.line}, which is neither a URL nor a path that starts with /`);
    return rule;
  });
}
