import { byId, el } from '../shared/dom.ts';
import { type KeptList, keepForBack, listFromBack, prepareForBack } from './kept-list.ts';
import { say, sayCount } from './language.ts';
import { setUpLineNumbers, showLineNumbers } from './line-numbers.ts';
import { type Edit, placePaste } from './paste.ts';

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
  readonly #encoding = byId<HTMLSelectElement>('encoding');
  /** The lists that Clear, a file or a paste took the place of. The latest is last. */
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

  constructor(onChange: (isNew: boolean) => void) {
    this.#onChange = onChange;
    this.#showExample();
    this.#area.addEventListener('input', (event) =>
      this.#changed((event as InputEvent).inputType === 'insertFromPaste'),
    );
    byId('clear').addEventListener('click', () => {
      this.#empty();
      this.#changed(false);
      this.#area.focus();
    });
    byId('undo').addEventListener('click', () => this.#undo());
    this.#area.addEventListener('keydown', (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === 'z';
      if (!isUndo || this.#current() || this.#replaced.length === 0) return;
      event.preventDefault();
      this.#undo();
    });
    addEventListener('beforeunload', (event) => {
      // The browser then asks before it leaves.
      if (!keepForBack(this.#current())) event.preventDefault();
    });
    setUpLineNumbers();
    this.#listenForFiles();
    this.#listenForText();
    const kept = listFromBack();
    if (kept) this.#restore(kept);
  }

  content(): Blob {
    return this.#file?.file ?? new Blob([this.#held, this.#isExample ? EXAMPLE : this.#area.value]);
  }

  /** The list was read to its end. */
  async accept(): Promise<void> {
    this.#isUnread = false;
    await prepareForBack(this.#current());
    keepForBack(this.#current());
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

  #listenForFiles(): void {
    const picker = byId<HTMLInputElement>('file');
    byId('choose').addEventListener('click', () => picker.click());
    picker.addEventListener('change', () => {
      if (picker.files?.[0]) this.#open(picker.files[0], false);
      // Otherwise choosing the same file again, once it is fixed, would not be a change.
      picker.value = '';
    });
    document.addEventListener('dragover', (event) => {
      if (event.target instanceof HTMLInputElement && !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.add('dragging');
    });
    document.addEventListener('dragleave', () => document.body.classList.remove('dragging'));
    document.addEventListener('drop', (event) => {
      document.body.classList.remove('dragging');
      const [file, another] = event.dataTransfer?.files ?? [];
      if (file) {
        event.preventDefault();
        this.#open(file, another !== undefined);
      } else this.#append(event, event.dataTransfer?.getData('text/plain'));
    });
    // Text that is dragged from the page itself is no new list.
    document.addEventListener('dragstart', (event) => event.preventDefault());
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

  /** A paste at the caret. What needs no change is left to the browser, which keeps its undo history. */
  #insert(event: Event, text: string | null | undefined): void {
    if (!text) return;
    const { value, selectionStart: start, selectionEnd: end } = this.#area;
    const edit = placePaste(value, { start, end, text });
    if (event.type === 'paste' && edit.text === text && isEditable(edited(value, edit))) return;
    event.preventDefault();
    this.#apply(edit);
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
    if (isEditable(whole)) this.#area.setRangeText(edit.text, edit.start, edit.end, 'end');
    else {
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
    return { file: this.#file, held: this.#held, heldLines: this.#heldLines, text, encoding: this.#encoding.value };
  }

  #empty(): void {
    const current = this.#current();
    // A file that was never read is not worth bringing back.
    if (current && !this.#isUnread) this.#replaced.push(current);
    // An encoding belongs to the file that it was chosen for.
    if (this.#file) this.#encoding.value = '';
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

  #restore({ file, held, heldLines, text, encoding }: KeptList): void {
    this.#isExample = false;
    this.#isUnread = false;
    this.#file = file;
    this.#held = held;
    this.#heldLines = heldLines;
    this.#area.value = text;
    this.#encoding.value = encoding;
    this.show();
  }

  #changed(isNew: boolean): void {
    this.#isExample = false;
    this.show();
    this.#onChange(isNew);
  }
}

function edited(value: string, { start, end, text }: Edit): string {
  return value.slice(0, start) + text + value.slice(end);
}
