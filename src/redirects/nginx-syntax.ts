// Splits nginx's configuration into directives, by the rules of nginx's own reader.
import { grouped } from '../core/text.ts';
import type { Lines } from '../lists/lines.ts';
import { MAX_DIRECTIVE_CHARACTERS, numberedLines, type ServerDirective, syntaxError } from './server-rule.ts';

export interface NginxDirective extends ServerDirective {
  /** The directives whose blocks it is in, from the outermost. */
  readonly within: readonly ServerDirective[];
  readonly opensBlock: boolean;
}

/** A quote, `#` and `}` have a meaning only at the start of a word. */
const TOKEN = /#.*|[;{}]|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|["']|(?:\\.|\$\{|[^\s;{])+/g;
/** nginx itself refuses a word of over 4,096 bytes. */
const MAX_QUOTED_CHARACTERS = 8192;
const MAX_DEPTH = 100;
/** At the start of a line, these are never an argument of the line above. */
const STARTS_A_RULE = /^\s*(?:rewrite|location|map|return\s+30\d)\s/;
export const LACKS_SEMICOLON = 'a semicolon is missing, or an address with a space has no quotes';

/** `name` is the file's, for messages. */
export function* nginxDirectivesIn(file: Iterable<Lines>, name: string): Generator<NginxDirective> {
  let within: readonly ServerDirective[] = [];
  let words: string[] = [];
  let [start, characters] = [1, 0];
  /** A quoted word that goes on in the next line. */
  let unclosed = '';
  for (const { line, text } of numberedLines(file)) {
    if (words.length > 0 && unclosed === '' && STARTS_A_RULE.test(text))
      throw syntaxError(name, start, LACKS_SEMICOLON);
    const joined = unclosed + text;
    if (words.length === 0 && unclosed === '') start = line;
    unclosed = '';
    for (const { 0: token, index } of joined.matchAll(TOKEN)) {
      if (token === '"' || token === "'") {
        unclosed = `${joined.slice(index)} `;
        break;
      }
      if (token === ';' || token === '{' || token === '}') {
        if (words.length > 0) yield { line: start, words, within, opensBlock: token === '{' };
        if (token === '{') within = [...within, { line: start, words }];
        else if (token === '}') within = within.slice(0, -1);
        [words, start, characters] = [[], line, 0];
        if (within.length > MAX_DEPTH) throw syntaxError(name, line, `over ${MAX_DEPTH} blocks are open`);
      } else if (!token.startsWith('#')) {
        words.push((/^["']/.test(token) ? token.slice(1, -1) : token).replace(/\\(["'\\])/g, '$1'));
        characters += token.length;
      }
    }
    if (unclosed.length > MAX_QUOTED_CHARACTERS) break;
    if (characters > MAX_DIRECTIVE_CHARACTERS)
      throw syntaxError(name, start, `the directive has over ${grouped(MAX_DIRECTIVE_CHARACTERS)} characters`);
  }
  if (unclosed !== '') throw syntaxError(name, start, 'a quote opens and never closes');
  if (words.length > 0) throw syntaxError(name, start, LACKS_SEMICOLON);
  if (within[0]) throw syntaxError(name, within[0].line, 'a block opens and never closes');
}
