// Writes help with yargs, from the tables that the parser reads.
import { GROUPS, groupOf } from '../options/commands.ts';
import { describeOption, flagOf } from '../options/resolve.ts';
import { COMMANDS, type Invocation, parser, typedOptionsOf } from './arguments.ts';
import { USAGES, usageLine } from './usage.ts';

/** A longer list of choices goes after the description, since it would push every description to the right. */
const LONGEST_PLACEHOLDER = 23;
const COMMON = 'Most used';
const SITES_NOTE = '\nWith "sites" in that file, it runs them all, or those that you name.';

export async function helpFor({ command, isNamed }: Invocation, columns: number): Promise<string> {
  const help = parser([]).wrap(Math.min(columns, 120));
  if (isNamed) {
    help.usage(`${usageLine(command)} [options]\n\n${USAGES[command].summary}.`);
    const options = typedOptionsOf(command).filter(([name]) => name !== USAGES[command].argument?.key);
    const { common = [] } = USAGES[command];
    const shownIn = (name: string): string => (common.includes(name) ? COMMON : groupOf(name));
    options.sort(([a], [b]) => common.indexOf(a) - common.indexOf(b));
    for (const group of [COMMON, ...Object.keys(GROUPS)]) {
      for (const [name, option] of options.filter(([known]) => shownIn(known) === group)) {
        const { placeholder = '' } = option.kind;
        const isLong = placeholder.length > LONGEST_PLACEHOLDER;
        const key = flagOf(name).slice(2) + (placeholder && ` <${isLong ? 'name' : placeholder}>`);
        const choices = isLong ? `. One of ${placeholder.replaceAll('|', ' | ')}` : '';
        help.option(key, { group: `${group}:`, describe: describeOption(option) + choices });
      }
    }
  } else {
    help.usage('sitemapsmith [command] <site> [options]\n\nCrawl one website and write its sitemaps.');
    for (const name of COMMANDS)
      help.command(usageLine(name).replace('sitemapsmith ', '').replace('file|url', 'sitemap'), USAGES[name].summary);
  }
  const examples = isNamed
    ? USAGES[command].examples
    : [
        ...USAGES.crawl.examples.slice(0, 2),
        ...(['init', 'build', 'why', 'audit'] as const).flatMap((name) => USAGES[name].examples.slice(0, 1)),
      ];
  const closing = isNamed
    ? 'Every flag is also a camelCase key of sitemapsmith.config.json, and a variable\nsuch as SITEMAPSMITH_MAX_URLS. A flag beats a variable, which beats the file.'
    : 'Run "sitemapsmith <command> --help" for a command\'s options, such as\n"sitemapsmith crawl --help". --version prints the version.';
  return `${await help.getHelp()}\n\nExamples:\n${examples.map(([line, effect]) => `  # ${effect}\n  sitemapsmith ${line}\n`).join('\n')}\n${closing}${isNamed && USAGES[command].takesSites ? SITES_NOTE : ''}`;
}
