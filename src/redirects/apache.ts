// Reads the redirects of Apache's mod_alias and mod_rewrite, from an .htaccess or a server's configuration.
import { grouped, quote } from '../core/text.ts';
import type { Lines } from '../lists/lines.ts';
import { isPattern, type MapRule, type Unchecked } from './map-rule.ts';
import {
  inFolder,
  literalOf,
  MAX_DIRECTIVE_CHARACTERS,
  numberedLines,
  type ServerDirective,
  serverRule,
  syntaxError,
} from './server-rule.ts';

const WORD = /"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|(?:\\.|\S)+/g;
const STATUS = /^(?:\d{3}|permanent|temp|seeother|gone)$/i;
const REDIRECT = /^redirect(?:match|permanent|temp)?$/;
/** The rules inside these sections apply to every request. Any other section is a condition. */
const PLAIN_SECTION = /^<(?:ifmodule (?!!)|virtualhost |directory )/i;
const OWN_ORIGIN = /^(?:https?|%\{REQUEST_SCHEME\}):\/\/%\{(?:HTTP_HOST|SERVER_NAME)\}\/?/i;
const VARIABLE = /(?<!\\)[$%][\d{]/;

/** Whether a line shows its file to be Apache's. The heading "Redirect to" does not, nor a row of a table with further cells. */
export function isApacheLine(text: string): boolean {
  if (/^\s*(?:<IfModule|RedirectMatch|Rewrite(?:Engine|Base|Cond|Rule))\s/i.test(text)) return true;
  if (!/^\s*Redirect(?:Permanent|Temp)?\s/i.test(text)) return false;
  const addresses = withoutStatus(wordsOf(text).slice(1));
  return addresses.length <= 2 && /^(?:\/|https?:|\\$)/i.test(addresses.at(-1) ?? '');
}

/** `name` is the file's, for messages. */
export function* rulesInApacheConfig(file: Iterable<Lines>, name: string): Generator<MapRule> {
  const { base, isEngineOff } = rewriteSettingsOf(directivesIn(file, name));
  /** How many sections are open, counted from the outermost that is a condition. */
  let conditionalDepth = 0;
  /** How many of the next RewriteRules depend on a RewriteCond or on an earlier rule. */
  let dependentRules = 0;
  for (const { line, words } of directivesIn(file, name)) {
    const [typed = '', ...args] = words;
    const directive = typed.toLowerCase();
    const inSection = conditionalDepth > 0 ? 'a condition' : undefined;
    if (directive.startsWith('</')) conditionalDepth = Math.max(0, conditionalDepth - 1);
    else if (directive.startsWith('<')) {
      if (inSection || !PLAIN_SECTION.test(words.join(' '))) conditionalDepth++;
    } else if (REDIRECT.test(directive)) {
      const addresses = withoutStatus(args);
      if (addresses.length > 2)
        throw syntaxError(name, line, `${typed} has too many words. Put quotes around an address that holds a space`);
      yield aliasRule(line, addresses, directive === 'redirectmatch', inSection);
    } else if (directive === 'rewritecond') dependentRules ||= 1;
    else if (directive === 'rewriterule') {
      const flags = flagsOf(args);
      const unchecked = isEngineOff ? 'a disabled rule' : dependentRules > 0 ? 'a condition' : inSection;
      yield rewriteRule(line, args, flags, base, unchecked);
      // The flag C chains the next rule to this one, and S=n skips the next n.
      const skipped = Number(/,s(?:kip)?=(\d+)/.exec(flags)?.[1] ?? 0);
      dependentRules = Math.max(dependentRules - 1, skipped, /,c(?:hain)?,/.test(flags) ? 1 : 0);
    } else if (!/^[a-z][\w-]*$/.test(directive))
      throw syntaxError(name, line, `${quote(typed)} is no directive of Apache. Start a comment with #`);
  }
}

/** A backslash at the end of a line joins the next line to it. */
function* directivesIn(file: Iterable<Lines>, name: string): Generator<ServerDirective> {
  let [start, joined] = [1, ''];
  for (const { line, text } of numberedLines(file)) {
    if (joined === '') start = line;
    const piece = text.trimEnd();
    if (piece.endsWith('\\')) {
      joined += piece.slice(0, -1);
      if (joined.length > MAX_DIRECTIVE_CHARACTERS)
        throw syntaxError(name, start, `the directive has over ${grouped(MAX_DIRECTIVE_CHARACTERS)} characters`);
      continue;
    }
    const words = wordsOf(joined + piece);
    joined = '';
    if (words.length > 0) yield { line: start, words };
  }
  const words = wordsOf(joined);
  if (words.length > 0) yield { line: start, words };
}

function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const [typed, inDouble, inSingle] of text.matchAll(WORD)) {
    if (typed.startsWith('#')) break;
    words.push((inDouble ?? inSingle)?.replace(/\\(["'])/g, '$1') ?? typed);
  }
  return words;
}

function withoutStatus(args: readonly string[]): readonly string[] {
  return STATUS.test(args[0] ?? '') ? args.slice(1) : args;
}

/** The last RewriteBase and the last RewriteEngine hold for the whole file, also for the rules above them. */
function rewriteSettingsOf(directives: Iterable<ServerDirective>): { base: string; isEngineOff: boolean } {
  const settings = { base: '/', isEngineOff: false };
  for (const { words } of directives) {
    const [directive = '', value = ''] = words;
    if (/^rewritebase$/i.test(directive)) settings.base = value.replace(/\/?$/, '/');
    else if (/^rewriteengine$/i.test(directive)) settings.isEngineOff = /^off$/i.test(value);
  }
  return settings;
}

/** Redirect also moves all that is below its path. The path itself is checked, unless it is the whole site. */
function aliasRule(
  line: number,
  [source = '', to = '']: readonly string[],
  isRegex: boolean,
  unchecked?: Unchecked,
): MapRule {
  const path = isRegex ? literalOf(source) : source === '/' || isPattern(source) ? undefined : source;
  const hasVariable = isRegex ? /(?<!\\)\$[\d{]/.test(to) : /[$%]\{/.test(to);
  const target = isRegex ? withoutBackslashes(to) : to;
  return serverRule(line, path === undefined ? path : inFolder('/', path), hasVariable ? undefined : target, unchecked);
}

/** In lower case, with a comma on both sides of each, as in `,r=301,l,`. */
function flagsOf(args: readonly string[]): string {
  return `,${args.slice(2).join(',').replace(/[[\]]/g, '').toLowerCase()},`;
}

function rewriteRule(
  line: number,
  [pattern = '', substitution = '-']: readonly string[],
  flags: string,
  base: string,
  unchecked: Unchecked | undefined,
): MapRule {
  if (substitution === '-' || /,(?:g|gone|f|forbidden|r(?:edirect)?=[45]\d\d),/.test(flags))
    return serverRule(line, '', '', 'no new address');
  const redirects = /,r(?:edirect)?[,=]/.test(flags) || (/^https?:/i.test(substitution) && !/,p(?:roxy)?,/.test(flags));
  if (!redirects) return serverRule(line, '', '', 'an internal rewrite');
  const path = literalOf(pattern);
  // A question mark at the end only drops the old query.
  const target = substitution.replace(OWN_ORIGIN, '/').replace(/\?$/, '');
  const to = VARIABLE.test(target) ? undefined : inFolder(base, withoutBackslashes(target));
  return serverRule(line, path === undefined ? path : inFolder(base, path), to, unchecked);
}

function withoutBackslashes(text: string): string {
  return text.replace(/\\(.)/g, '$1');
}
