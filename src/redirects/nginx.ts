// Reads the redirects of nginx: the entries of a `map`, `rewrite`, and `return` in a `location` or an `if`.
import { quote } from '../core/text.ts';
import type { Lines } from '../lists/lines.ts';
import type { MapRule, Unchecked } from './map-rule.ts';
import { LACKS_SEMICOLON, type NginxDirective, nginxDirectivesIn } from './nginx-syntax.ts';
import { inFolder, literalOf, type ServerDirective, serverRule, syntaxError } from './server-rule.ts';

/** The requests that reach a directive. `from` is undefined if they are for more than one address. */
interface Reach {
  readonly from?: string | undefined;
  readonly unchecked?: Unchecked | undefined;
}

const DIRECTIVE_LINE =
  /^\s*(?:(?:server|http)\s*(?:\{|$)|map\s+["']?\$|location\s+(?:[=~^]|["']?\/\S*\s*(?:\{|$))|rewrite\s+(?:["']?\^|\S.*;)|if\s*\(\s*\$)/;
/** A row of a table, such as `/a; /b;` or `/a, /b;`, has a separator after its first address. */
const MAP_ENTRY_LINE =
  /^\s*(?:"[/~][^"]*"|'[/~][^']*'|(?:[/~]|https?:)[^\s;]*(?<![,|]))\s+(?:"[^"]*"|'[^']*'|(?:[/$]|https?:)[^\s;]*)\s*;(?:[\s#]|$)/;
const MAP_KEY = /^(?:[/~]|https?:)/i;
const MAP_TARGET = /^(?:\/|https?:|\$scheme)/i;
const ADDRESS_VARIABLE = /^\$(?:request_uri|uri|document_uri)$/;
const MATCHES_ALL = /^\^?\/?(?:\.\*|\(\.\*\))?$|^\^?\/?(?:\.\*|\(\.\*\))\$$/;
const OWN_ORIGIN = /^(?:https?|\$scheme):\/\/\$(?:host|http_host|server_name)\b/;
/** These endings keep or drop the old query, and an address that is checked has no further one. */
const QUERY_ENDING = /(?:\$is_args\$(?:args|query_string)|[?&]\$(?:args|query_string))?\??$/;

/** Whether a line shows its file to be nginx's. A file that a `map` includes has only entries. */
export function isNginxLine(text: string): boolean {
  return DIRECTIVE_LINE.test(text) || MAP_ENTRY_LINE.test(text);
}

/** `name` is the file's, for messages. */
export function* rulesInNginxConfig(file: Iterable<Lines>, name: string): Generator<MapRule> {
  const mapVariables = new Set<string | undefined>();
  for (const directive of nginxDirectivesIn(file, name)) {
    const { line, words, within, opensBlock } = directive;
    const [first = '', second = '', third = ''] = words;
    const [block, mapSource = ''] = within.at(-1)?.words ?? [];
    // A redirect to a map's variable only carries out the entries of that map.
    const usesMap = mapVariables.has(plainTarget(third));
    if (opensBlock) {
      if (first === 'map') mapVariables.add(third);
    } else if (first === 'include') {
      if (ADDRESS_VARIABLE.test(mapSource) || /redirect|rewrite/i.test(second))
        yield serverRule(line, '', '', 'an include of another file');
    } else if (block === 'map' || (block === undefined && MAP_KEY.test(first))) {
      if (words.length > 2) throw syntaxError(name, line, LACKS_SEMICOLON);
      // A map may also give each address something else, such as a header's value.
      if (block === undefined || MAP_TARGET.test(second)) yield mapEntryRule(directive, block ? mapSource : '$uri');
    } else if (first === 'rewrite' || first === 'return') {
      if (words.length > (first === 'rewrite' ? 4 : 3)) throw syntaxError(name, line, LACKS_SEMICOLON);
      if (!usesMap) yield* first === 'rewrite' ? [rewriteRule(directive)] : returnRules(directive);
    } else if (block === undefined && !/^[a-z][a-z\d_]*$/.test(first))
      throw syntaxError(name, line, `${quote(first)} is neither a directive of nginx nor a path that starts with /`);
  }
}

/** `source` is what the map looks up. */
function mapEntryRule({ line, words: [key = '', to = ''] }: ServerDirective, source: string): MapRule {
  if (!ADDRESS_VARIABLE.test(source)) return serverRule(line, '', '', 'a condition');
  if (key === 'default') return serverRule(line, undefined, to);
  return ruleOf(line, { from: key.startsWith('~') ? literalOf(key.replace(/^~\*?/, '')) : key }, to);
}

function rewriteRule({ line, words: [, pattern = '', to = '', flag = ''], within }: NginxDirective): MapRule {
  if (!/^(?:permanent|redirect)$/.test(flag) && !/^(?:https?:|\$scheme)/.test(to))
    return serverRule(line, '', '', 'an internal rewrite');
  const reach = reachOf(within);
  return ruleOf(line, MATCHES_ALL.test(pattern) ? reach : { ...reach, from: literalOf(pattern) }, to);
}

function returnRules({ line, words: [, status = '', to = ''], within }: NginxDirective): MapRule[] {
  if (status === '410') return [serverRule(line, '', '', 'no new address')];
  if (/^30[12378]$/.test(status)) return [ruleOf(line, reachOf(within), to)];
  // A URL without a status is a redirect with 302.
  return /^\d+$/.test(status) ? [] : [ruleOf(line, reachOf(within), status)];
}

function ruleOf(line: number, { from: path, unchecked }: Reach, typedTarget: string): MapRule {
  const from = path === undefined ? path : inFolder('/', path);
  const target = plainTarget(typedTarget);
  const to = target && inFolder(from?.slice(0, from.lastIndexOf('/') + 1) ?? '/', target);
  return serverRule(line, from, target.includes('$') ? undefined : to, unchecked);
}

/** Without the variables that only repeat the request's scheme, host or query. */
function plainTarget(typed: string): string {
  const target = typed.replace(/\$\{(\w+)\}/g, '$$$1').replace(QUERY_ENDING, '');
  return OWN_ORIGIN.test(target) ? target.replace(OWN_ORIGIN, '') || '/' : target.replace(/^\$scheme:/, '');
}

function reachOf(blocks: readonly ServerDirective[]): Reach {
  let from: string | undefined;
  for (const { words } of blocks) {
    const [block = '', ...args] = words;
    if (block === 'http' || block === 'server') continue;
    // A named location is reached only from another directive.
    const isLocation = block === 'location' && !args[0]?.startsWith('@');
    const reach = isLocation ? { from: pathOfLocation(args) } : reachOfIf(words);
    if (!reach) return { unchecked: 'a condition' };
    from = reach.from;
  }
  return { from };
}

/** A location without `=` also takes all that is below its path. The path itself is checked, unless it is the whole site. */
function pathOfLocation(args: readonly string[]): string | undefined {
  const [, modifier = '', path = ''] = /^(=|~\*?|\^~)?(.*)/.exec(args.join('')) ?? [];
  if (modifier.startsWith('~')) return literalOf(path);
  return modifier !== '=' && path === '/' ? undefined : path;
}

/** Undefined unless the block is an `if` that tests the address alone. */
function reachOfIf(words: readonly string[]): Reach | undefined {
  const [, variable = '', operator, value = ''] = /^if ?\( ?(\S+) (=|~\*?) (.*?) ?\)$/.exec(words.join(' ')) ?? [];
  if (!ADDRESS_VARIABLE.test(variable)) return undefined;
  return { from: operator === '=' ? value : literalOf(withFixedQuery(value)) };
}

/** `--suggest-redirects` writes patterns that allow parameters in any order, and among others. This gives the old address's own. */
function withFixedQuery(pattern: string): string {
  return pattern
    .replace(/\(\?!\(\?:\.\*&\)\?.*/, '')
    .replaceAll('(?:%20|\\+)', '%20')
    .replace(/\(\?=\(\?:\.\*&\)\?(.*?)\(\?:&\|\$\)\)(?=(.?))/g, (_, pair, next) => pair + (next ? '&' : '$'))
    .replace(/\(\?:\\\?\|\$\)$/, '$');
}
