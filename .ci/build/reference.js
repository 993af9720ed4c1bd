// The pages of docs/ that are made from the code's own tables. `npm run docs` writes them, and a test holds them current.
import { whyNotAsked } from '../../dist/audit/needs.js';
import { fixWithHint } from '../../dist/audit/report.js';
import { RULES } from '../../dist/audit/rules/index.js';
import { ALL_OPTIONS, COMMAND_OPTIONS, GROUPS, groupOf } from '../../dist/options/commands.js';
import { describeOption, flagOf } from '../../dist/options/resolve.js';

const MADE = '<!-- Made by "npm run docs" from the tables in src/. Edit those. -->';

function cell(text) {
  return text.replaceAll('|', '\\|').replace(/(?<![\w-])(?:--[a-z][a-z-]+|utm_\*)/g, '`$&`');
}

function optionRow(name, option) {
  const commands = Object.keys(COMMAND_OPTIONS).filter((command) => name in COMMAND_OPTIONS[command]);
  const value = option.kind.placeholder ? ` <${option.kind.placeholder.replaceAll('|', '\\|')}>` : '';
  return `| \`${flagOf(name)}${value}\` | ${cell(describeOption(option))} | ${commands.join(', ') || 'all'} |`;
}

function optionsPage() {
  const sections = Object.keys(GROUPS).map((group) => {
    const rows = Object.entries(ALL_OPTIONS)
      .filter(([name]) => groupOf(name) === group && ALL_OPTIONS[name].kind.schema)
      .map(([name, option]) => optionRow(name, option));
    return `## ${group}\n\n| Flag | Meaning | Commands |\n|---|---|---|\n${rows.join('\n')}`;
  });
  const lead =
    'Each flag is also a key of the config file, a variable and an option of the library; [the command](command.md) says how.';
  return `${MADE}\n\n# Options\n\n${lead}\n\n${sections.join('\n\n')}\n`;
}

function rulesPage() {
  const withoutFlags = { audit: { ignoreRule: [] }, settings: { seeds: [] }, target: {} };
  const sections = RULES.map((rule) => {
    const { name, severity, means, matters } = rule;
    const flag = whyNotAsked(rule, withoutFlags)?.flag;
    const kind = `${severity === 'error' ? 'Error' : 'Warning'}${flag ? `, with ${cell(flag)}` : ''}`;
    return `## ${name}\n\n*${kind}.* ${cell(means)} ${cell(matters)}\n\n**Fix:** ${cell(fixWithHint(rule))}`;
  });
  return `${MADE}\n\n# Audit rules\n\nThe worst first. [Auditing](auditing.md) says how to run them and how to set one aside.\n\n${sections.join('\n\n')}\n`;
}

function configSchema() {
  const properties = Object.entries(ALL_OPTIONS)
    .filter(([name]) => name !== 'config' && ALL_OPTIONS[name].kind.schema)
    .map(([name, option]) => [name, { description: option.help, ...option.kind.schema, default: option.default }]);
  const sites = {
    description: 'The sites to run. Each item overrides the keys beside "sites"',
    type: 'array',
    minItems: 1,
    items: { anyOf: [{ $ref: '#' }, { type: 'string' }] },
  };
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'sitemapsmith.config.json',
    type: 'object',
    additionalProperties: false,
    properties: { $schema: { type: 'string' }, ...Object.fromEntries(properties), sites },
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}

export function referenceFiles() {
  return {
    'docs/reference/options.md': optionsPage(),
    'docs/reference/audit-rules.md': rulesPage(),
    'docs/config.schema.json': configSchema(),
  };
}
