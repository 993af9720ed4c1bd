import { attrs, button, byId, el } from '../shared/dom.ts';
import { say, sayCount } from './language.ts';
import { isInBox, selectLine } from './line-numbers.ts';
import type { Phrase } from './messages.ts';

const LINES_A_PAGE = 25;

/** A table of notes on lines. It shows a page at a time, since every line of a long list may have one. */
export class LinesView<Note extends { readonly line: number }> {
  readonly #section: HTMLElement;
  readonly #phraseOf: (note: Note) => Phrase;
  readonly #body: HTMLElement;
  readonly #number: HTMLInputElement;
  #notes: readonly Note[] = [];
  #page = 1;

  /** Fills the section `id` from the page's template. */
  constructor(id: string, phraseOf: (note: Note) => Phrase) {
    this.#section = byId(id);
    this.#phraseOf = phraseOf;
    this.#section.append(byId<HTMLTemplateElement>('lines').content.cloneNode(true));
    this.#body = Object.assign(this.#part('tbody'), { id: `${id}-lines` });
    this.#number = this.#part('input');
    this.#part('.previous').addEventListener('click', () => this.#turnTo(this.#page - 1));
    this.#part('.next').addEventListener('click', () => this.#turnTo(this.#page + 1));
    this.#number.addEventListener('change', () => this.#turnTo(Math.trunc(this.#number.valueAsNumber) || 1));
  }

  show(notes: readonly Note[]): void {
    const page = notes === this.#notes ? this.#page : 1;
    this.#notes = notes;
    this.#section.hidden = notes.length === 0;
    this.#number.ariaLabel = say('page');
    this.#turnTo(page);
  }

  #part<Found extends HTMLElement>(selector: string): Found {
    return this.#section.querySelector(selector) as Found;
  }

  #turnTo(wanted: number): void {
    const pages = Math.ceil(this.#notes.length / LINES_A_PAGE);
    const page = Math.max(1, Math.min(wanted, pages));
    this.#page = page;
    this.#number.max = String(pages);
    this.#number.value = String(page);
    this.#part('.pager').hidden = pages < 2;
    this.#part('.pages').textContent = sayCount('ofPages', pages);
    // A button that is truly disabled would drop the keyboard's focus.
    this.#part('.previous').ariaDisabled = String(page === 1);
    this.#part('.next').ariaDisabled = String(page === pages);
    this.#body.replaceChildren(
      ...this.#notes
        .slice((page - 1) * LINES_A_PAGE, page * LINES_A_PAGE)
        .map((note) =>
          el('tr', attrs(el('th', numberOf(note.line)), { scope: 'row' }), el('td', ...this.#phraseOf(note))),
        ),
    );
    this.#part('.rows').scrollTop = 0;
  }
}

function numberOf(line: number): Node | string {
  if (!isInBox(line)) return String(line);
  const number = button('line-number', () => selectLine(line), String(line));
  return attrs(number, { title: sayCount('showLine', line) });
}
