import { byId, element } from './dom.ts';
import { showFiles } from './files-view.ts';
import { say, sayCount } from './language.ts';
import type { Made } from './make.ts';
import { errorPhrase, messagePhrase } from './messages.ts';
import { SkippedView } from './skipped-view.ts';

export type Result = Made | { readonly error: unknown };

const NOTHING: Made = { listed: 0, repeats: 0, files: [], sitemap: undefined, skipped: [], warnings: [] };

export class ResultView {
  readonly #skipped = new SkippedView();
  readonly #onSave: (name: string) => void;

  constructor(onSave: (name: string) => void) {
    this.#onSave = onSave;
  }

  show(result: Result): void {
    const made = 'error' in result ? NOTHING : result;
    const status = byId('status');
    status.replaceChildren(...('error' in result ? errorPhrase(result.error) : [summaryOf(made)]));
    status.classList.toggle('failed', 'error' in result || (made.listed === 0 && made.skipped.length > 0));
    byId('warnings').replaceChildren(
      ...made.warnings.map(({ message }) => element('li', {}, ...messagePhrase(message))),
    );
    showFiles(made.files, this.#onSave);
    byId('zip').hidden = made.files.length === 0;
    byId('zip').classList.toggle('primary', made.files.length > 1);
    byId('robots').hidden = made.sitemap === undefined;
    byId('robots-line').textContent = made.sitemap ? `Sitemap: ${made.sitemap}` : '';
    this.#skipped.show(made.skipped);
  }
}

/** Marks what is shown as out of date. */
export function showBusy(isBusy: boolean): void {
  for (const id of ['files', 'skipped']) byId(id).ariaBusy = String(isBusy);
}

/** Work that ends within its first block never shows the bar. */
export function showProgress(share: number): void {
  const bar = byId<HTMLProgressElement>('progress');
  bar.hidden = share === 0;
  bar.value = share;
}

function summaryOf({ listed, repeats, skipped }: Made): string {
  if (listed === 0 && skipped.length === 0) return say('empty');
  return [
    listed > 0 ? sayCount('listed', listed) : say('nothingListed'),
    repeats > 0 && sayCount('repeats', repeats),
    skipped.length > 0 && sayCount('skippedCount', skipped.length),
  ]
    .filter(Boolean)
    .join(' · ');
}
