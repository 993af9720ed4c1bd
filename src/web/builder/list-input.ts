import { byId, el } from '../shared/dom.ts';
import { type KeptList, keepForBack, keptFromBack, prepareForBack } from './kept-list.ts';
import { say, sayCount } from './language.ts';
import { setUpLineNumbers, showLineNumbers } from './line-numbers.ts';
import { type Edit, edited, editUndoably, placePaste } from './paste.ts';
import { listenForPickOrDrop } from './pick-or-drop.ts';
import { controlValues, listSettings, setControlValues, setListSettings } from './settings.ts';

const EXAMPLE = 'https://example.com/\nhttps://example.com/about\nhttps://example.com/menu/café\n';
/** A text area lays out every line on each change, so much more than this makes typing lag. */
const MAX_EDITABLE = { lines: 2000, characters: 200_000 };

function isEditable(text: string): boolean {
  return text.length <= MAX_EDITABLE.characters && text.split(/\r\n?|\n/).length <= MAX_EDITABLE.lines + 1;
}

/** The list: a file, or else the long pastes that are held outside the text area, and then what is in it. */
export class ListInput {
  readonly #area = byId<HTMLTextAreaElement>('list');
  readonly #card = byId('held');
  /** The lists that Clear, a file or a paste took the place of, or that a long paste was added to. The latest is last. */
  readonly #replaced: KeptList[] = [];
  /** `isNew` is true after a paste or a file, and false after typing. */
  readonly #onChange: (isNew: boolean) => void;
  #file: KeptList['file'];
  /** The file has not been read to its end yet. */
  #isUnread = false;
  /** The file took the place of the last of `#replaced`. */
  #replacesList = false;
  #held = new Blob();
  #heldLines = 0;
  #isExample = true;
  /** The last change deleted text in the text area, which is for the browser to undo. */
  #wasDeletion = false;

  constructor(onChange: (isNew: boolean) => void) {
    this.#onChange = onChange;
    this.#showExample();
    this.#area.addEventListener('input', (event) => {
      const { inputType = '' } = event as InputEvent;
      this.#changed(inputType === 'insertFromPaste');
      this.#wasDeletion = inputType.startsWith('delete');
    });
    byId('clear').addEventListener('click', () => this.#clear());
    byId('undo').addEventListener('click', () => this.#undo());
    this.#area.addEventListener('keydown', (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === 'z';
      if (!isUndo || this.#area.value !== '' || this.#wasDeletion) return;
      event.preventDefault();
      if (this.#replaced.length > 0) this.#undo();
      // A long paste into an empty list has no list to bring back.
      else if (this.#held.size > 0) this.#clear();
    });
    addEventListener('beforeunload', (event) => {
      // The browser then asks before it leaves.
      if (!this.#keepForBack()) event.preventDefault();
    });
    setUpLineNumbers();
    listenForPickOrDrop(
      (file, othersDropped) => this.#open(file, othersDropped),
      (drop, text) => this.#append(drop, text),
    );
    this.#listenForText();
    const kept = keptFromBack();
    if (kept) setControlValues(kept.controls);
    if (kept?.list) this.#restore(kept.list);
  }

  content(): Blob {
    return this.#file?.file ?? new Blob([this.#held, this.#isExample ? EXAMPLE : this.#area.value]);
  }

  /** The list was read to its end. */
  async accept(): Promise<void> {
    this.#isUnread = false;
    await prepareForBack(this.#current());
    this.#keepForBack();
  }

  /** The list cannot be read. Returns true if it was a new file, and the list that it replaced is back. */
  refuse(): boolean {
    const kept = this.#isUnread && this.#replacesList ? this.#replaced.pop() : undefined;
    if (kept) this.#restore(kept);
    return kept !== undefined;
  }

  show(): void {
    const { file, othersDropped } = this.#file ?? {};
    byId('box').hidden = file !== undefined;
    byId('undo').hidden = this.#replaced.length === 0;
    showLineNumbers(this.#heldLines + 1);
    this.#area.placeholder = this.#isExample ? EXAMPLE : this.#held.size > 0 ? say('addMore') : '';
    this.#card.hidden = !file && this.#held.size === 0;
    this.#card.replaceChildren(
      el('strong', file?.name ?? say('pasted')),
      el('span', sayCount('bytes', (file ?? this.#held).size)),
      el('span.hint', say(file ? (othersDropped ? 'oneFileOnly' : 'heldFile') : 'heldPaste')),
    );
  }

  /** While the text area has the focus, the example is only its placeholder. So no way of entering text can add to it. */
  #showExample(): void {
    const update = (event?: Event): void => {
      if (this.#isExample) this.#area.value = event?.type === 'focus' ? '' : EXAMPLE;
      showLineNumbers(this.#heldLines + 1);
    };
    this.#area.placeholder = EXAMPLE;
    this.#area.addEventListener('focus', update);
    this.#area.addEventListener('blur', update);
    update();
  }

  #listenForText(): void {
    document.addEventListener('paste', (event) => {
      const text = event.clipboardData?.getData('text/plain');
      if (event.target === this.#area) this.#insert(event, text);
      else this.#append(event, text);
    });
    // A phone's keyboard inserts its clipboard without a paste event.
    this.#area.addEventListener('beforeinput', (event) => {
      if (!event.isComposing && (event.data?.length ?? 0) > 1) this.#insert(event, event.data);
    });
  }

  /** A paste at the caret. What needs no change is left to the browser. */
  #insert(event: Event, text: string | null | undefined): void {
    if (!text) return;
    const { value, selectionStart: start, selectionEnd: end } = this.#area;
    const isNewList = end - start === value.length && this.#held.size === 0 && this.#current() !== undefined;
    const edit = placePaste(value, { start, end, text });
    if (event.type !== 'paste' || edit.text !== text || !isEditable(edited(value, edit))) {
      event.preventDefault();
      this.#apply(edit);
    }
    if (isNewList) setListSettings({ dateOrder: '' });
  }

  /** A drop, or a paste outside the text area. */
  #append(event: Event, text: string | undefined): void {
    if (!text || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    if (this.#isExample || this.#file) this.#empty();
    const { value } = this.#area;
    this.#apply({ start: value.length, end: value.length, text: /[^\n]$/.test(value) ? `\n${text}` : text });
  }

  #apply(edit: Edit): void {
    const whole = edited(this.#area.value, edit);
    if (isEditable(whole)) {
      // The text area must be shown to take the focus.
      this.show();
      editUndoably(this.#area, edit);
    } else {
      this.#remember();
      const lines = /[\r\n]$/.test(whole) ? whole : `${whole}\n`;
      this.#held = new Blob([this.#held, lines]);
      this.#heldLines += lines.split(/\r\n?|\n/).length - 1;
      this.#area.value = '';
    }
    this.#changed(true);
  }

  #open(file: File, othersDropped: boolean): void {
    if (!this.#isUnread) this.#replacesList = this.#current() !== undefined;
    this.#empty();
    this.#file = { file, othersDropped };
    this.#isUnread = true;
    this.#changed(true);
    this.#card.focus();
  }

  /** Undefined for the example, and for an empty list. */
  #current(): KeptList | undefined {
    const text = this.#area.value;
    if (this.#isExample || (!this.#file && this.#held.size === 0 && text.trim() === '')) return undefined;
    return { file: this.#file, held: this.#held, heldLines: this.#heldLines, text, settings: listSettings() };
  }

  #keepForBack(): boolean {
    return keepForBack({ list: this.#current(), controls: controlValues() });
  }

  #remember(): void {
    const current = this.#current();
    // A file that was never read is not worth bringing back.
    if (current && !this.#isUnread) this.#replaced.push(current);
  }

  #clear(): void {
    this.#empty();
    this.#changed(false);
    this.#area.focus();
  }

  #empty(): void {
    this.#remember();
    // An encoding belongs to the file that it was chosen for, and a date order to the list. With none, they wait for the next.
    if (this.#file) setListSettings({ encoding: '' });
    if (this.#current()) setListSettings({ dateOrder: '' });
    this.#isUnread = false;
    this.#file = undefined;
    this.#held = new Blob();
    this.#heldLines = 0;
    this.#area.value = '';
  }

  #undo(): void {
    const kept = this.#replaced.pop();
    if (!kept) return;
    // What was typed since then can be brought back in its turn.
    const current = this.#current();
    if (current && !this.#isUnread) this.#replaced.unshift(current);
    this.#restore(kept);
    this.#onChange(true);
    (this.#file ? this.#card : this.#area).focus();
  }

  #restore({ file, held, heldLines, text, settings }: KeptList): void {
    this.#isExample = false;
    this.#isUnread = false;
    this.#file = file;
    this.#held = held;
    this.#heldLines = heldLines;
    this.#area.value = text;
    setListSettings(settings);
    this.show();
  }

  #changed(isNew: boolean): void {
    this.#wasDeletion = false;
    this.#isExample = false;
    this.show();
    this.#onChange(isNew);
  }
}
