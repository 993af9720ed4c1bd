import { usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { didYouMean } from '../options/resolve.ts';
import { SITEMAP_RULES } from '../validate/findings.ts';
import { RULES } from './rules/index.ts';

/** One config file serves `audit` and `validate`, so each accepts the other's rules. */
export function checkRuleNames(names: readonly string[]): void {
  const known = [...RULES.map(({ name }) => name), ...Object.keys(SITEMAP_RULES)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw usageError(`--ignore-rule ${quote(unknown)} is no rule.${didYouMean(unknown, known)}`);
}
