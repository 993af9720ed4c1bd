import { usageError } from '../errors.ts';
import { didYouMean } from '../options/resolve.ts';
import { SITEMAP_RULES } from '../sitemap/validate/findings.ts';
import { quote } from '../text.ts';
import { RULES } from './rules/index.ts';

/** One config file serves `audit` and `validate`, so each accepts the other's rules. */
export function checkRuleNames(names: readonly string[]): void {
  const known = [...RULES.map(({ name }) => name), ...Object.keys(SITEMAP_RULES)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw usageError(`--ignore-rule ${quote(unknown)} is no rule.${didYouMean(unknown, known)}`);
}
