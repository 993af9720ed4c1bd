// Skipped lines, warnings and errors, in the page's language.

import { messageOf } from '../../core/errors.ts';
import type { RepeatedLine } from '../../lists/line-notes.ts';
import { fillBlanks, type ListWarning, type Message, UnreadableList } from '../../sitemap/message.ts';
import { attrs, el } from '../shared/dom.ts';
import { FileProblem } from './bytes.ts';
import { say } from './language.ts';
import { BadSetting, revealSetting } from './settings.ts';
import type { Key } from './words/en.ts';

export type Phrase = (Node | string)[];

export function messagePhrase({ code, values }: Message): Phrase {
  return phrase(say(code), values);
}

export function warningPhrase({ coded, message }: ListWarning): Phrase {
  return coded ? messagePhrase(coded) : [inEnglish(message)];
}

export function errorPhrase(error: unknown): Phrase {
  if (error instanceof BadSetting) return phrase(say('badSetting').replace('{setting}', `{@${error.id}}`), {});
  if (error instanceof UnreadableList) return messagePhrase(error.coded);
  return [error instanceof FileProblem ? say(error.message as Key) : inEnglish(messageOf(error))];
}

export function repeatPhrase({ firstLine }: RepeatedLine): Phrase {
  return phrase(say('repeatOf'), { line: String(firstLine) });
}

/** `{@id}` is a link to the control that stands in for a flag. */
function phrase(wording: string, values: Message['values']): Phrase {
  return fillBlanks(wording, values, say('line')).map((piece) => {
    const { blank } = piece;
    const text = piece.text.replaceAll('\t', ' ');
    if (blank === undefined) return text;
    if (blank.startsWith('@')) return linkTo(blank.slice(1) as Key);
    return blank === 'english' ? inEnglish(text) : el('bdi', text);
  });
}

function inEnglish(text: string): HTMLElement {
  return attrs(el('span', text), { lang: 'en' });
}

function linkTo(id: Key): HTMLElement {
  const link = attrs(el('a', say(id)), { href: `#${id}` });
  link.addEventListener('click', (event) => {
    event.preventDefault();
    revealSetting(id);
  });
  return link;
}
