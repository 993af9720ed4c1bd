import type { LineProblem } from '../../lists/line-notes.ts';
import { byId, el } from '../shared/dom.ts';
import { showFiles } from './files-view.ts';
import { say, sayCount } from './language.ts';
import { LinesView } from './lines-view.ts';
import type { Made } from './make.ts';
import { errorPhrase, messagePhrase, type Phrase, repeatPhrase, warningPhrase } from './messages.ts';

/** `refusal` is the error of a file that was turned away in favour of this list. */
export type Result = (Made & { readonly refusal?: unknown }) | { readonly error: unknown };

const NOTHING: Made = {
  listed: 0,
  files: [],
  addresses: [],
  isForBaidu: false,
  skipped: [],
  ignoredCells: [],
  repeatedLines: [],
  warnings: [],
};

const reasonPhrase = ({ problem }: LineProblem): Phrase => messagePhrase(problem);

export class ResultView {
  readonly #skipped = new LinesView('skipped', reasonPhrase);
  readonly #ignored = new LinesView('ignored', reasonPhrase);
  readonly #repeated = new LinesView('repeated', repeatPhrase);
  readonly #onSave: (name: string) => void;

  constructor(onSave: (name: string) => void) {
    this.#onSave = onSave;
  }

  show(result: Result): void {
    const made = 'error' in result ? NOTHING : result;
    const status = byId('status');
    status.replaceChildren(...('error' in result ? errorPhrase(result.error) : [summaryOf(made)]));
    if ('refusal' in result && result.refusal)
      status.prepend(el('span.refusal.error', ...errorPhrase(result.refusal), ` ${say('listKept')} `));
    status.classList.toggle('error', 'error' in result || (made.listed === 0 && made.skipped.length > 0));
    byId('warnings').replaceChildren(...made.warnings.map((warning) => el('li.warning', ...warningPhrase(warning))));
    showFiles(made.files, this.#onSave);
    byId('zip').hidden = made.files.length === 0;
    byId('zip').classList.toggle('primary', made.files.length > 1);
    showNextStep(made);
    this.#skipped.show(made.skipped);
    this.#ignored.show(made.ignoredCells);
    this.#repeated.show(made.repeatedLines);
  }
}

function showNextStep({ addresses, isForBaidu }: Made): void {
  byId('next-step').hidden = addresses.length === 0;
  byId('robots').hidden = isForBaidu;
  byId('robots-line').textContent = isForBaidu ? '' : addresses.map((url) => `Sitemap: ${url}`).join('\n');
  byId('submit').hidden = !isForBaidu;
  byId('submit-how').textContent = say(addresses.length > 1 ? 'baiduParts' : 'baiduFile');
  byId('submit-addresses').replaceChildren(...(isForBaidu ? addresses : []).map((url) => el('code', url)));
}

/** Scrolls no further than it takes to show the count, Save and the first note on a line. */
export function revealResult(): void {
  const firstNote = document.querySelector('#skipped-lines tr, #ignored-lines tr');
  for (const node of [byId('outcome'), firstNote, byId('files-heading')]) node?.scrollIntoView({ block: 'nearest' });
}

/** Marks what is shown as out of date. */
export function showBusy(isBusy: boolean): void {
  for (const id of ['files', 'skipped', 'ignored', 'repeated', 'previews']) byId(id).ariaBusy = String(isBusy);
}

/** Work that ends within its first block never shows the bar. */
export function showProgress(share: number): void {
  const bar = byId<HTMLProgressElement>('progress');
  bar.hidden = share === 0;
  bar.value = share;
}

function summaryOf({ listed, repeatedLines, skipped, ignoredCells, warnings }: Made): string {
  if (listed === 0 && skipped.length + warnings.length === 0) return say('empty');
  return [
    listed > 0 ? sayCount('listed', listed) : say('nothingListed'),
    repeatedLines.length > 0 && sayCount('repeats', repeatedLines.length),
    skipped.length > 0 && sayCount('skippedCount', skipped.length),
    ignoredCells.length > 0 && sayCount('ignoredCount', ignoredCells.length),
  ]
    .filter(Boolean)
    .join(' · ');
}
