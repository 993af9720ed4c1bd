// Skipped lines, warnings and errors, in the page's language.

import { messageOf } from '../../core/errors.ts';
import type { RepeatedLine } from '../../lists/line-notes.ts';
import { FileProblem } from './bytes.ts';
import { element } from './dom.ts';
import { say } from './language.ts';
import { recognise } from './recognise.ts';
import { BadSetting, revealSetting } from './settings.ts';
import type { Key } from './words/en.ts';

export type Phrase = (Node | string)[];

export function messagePhrase(message: string): Phrase {
  const known = recognise(message);
  return known ? fill(say(known.key), known.values) : [inEnglish(message)];
}

export function errorPhrase(error: unknown): Phrase {
  if (error instanceof BadSetting) return fill(say('badSetting').replace('{setting}', `{@${error.id}}`), {});
  return error instanceof FileProblem ? [say(error.message as Key)] : messagePhrase(messageOf(error));
}

export function repeatPhrase({ firstLine }: RepeatedLine): Phrase {
  return fill(say('repeatOf'), { line: String(firstLine) });
}

/** `{name}` is a value, and `{@id}` is a link to the control that stands in for a flag. */
function fill(wording: string, values: Readonly<Record<string, string>>): Phrase {
  return wording.split(/\{(@?\w+)\}/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece.startsWith('@')) return linkTo(piece.slice(1) as Key);
    const value = values[piece] ?? '';
    if (piece === 'lines') return value.replace(/^line /gm, `${say('line')} `);
    return piece === 'english' ? inEnglish(value) : element('bdi', {}, value);
  });
}

function inEnglish(text: string): HTMLElement {
  return element('span', { lang: 'en' }, text);
}

function linkTo(id: Key): HTMLElement {
  const link = element('a', { href: `#${id}` }, say(id));
  link.addEventListener('click', (event) => {
    event.preventDefault();
    revealSetting(id);
  });
  return link;
}
