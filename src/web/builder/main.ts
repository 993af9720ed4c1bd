// The browser page: every change to the list or a setting makes the files again.

import type { SitemapFile } from '../../sitemap/chunker.ts';
import { UnreadableList } from '../../sitemap/message.ts';
import { byId, onSingleClick } from '../shared/dom.ts';
import { LANGUAGES, useLanguage } from './language.ts';
import { ListInput } from './list-input.ts';
import { make } from './make.ts';
import { type Result, ResultView, revealResult, showBusy, showProgress } from './result-view.ts';
import { saveFile, saveZip } from './save.ts';
import { BadSetting, readSettings, setUpSettings } from './settings.ts';

const TYPING_PAUSE_MS = 150;

const view = new ResultView(saveOne);
// The controls are filled before the list is made, since a list that returns after Back sets them.
setUpSettings(() => remake());
setUpLanguages();

const input = new ListInput((isNew) => {
  revealsNext = isNew;
  remake();
});
let controller = new AbortController();
let running = Promise.resolve();
let result: Result | undefined;
let revealsNext = false;

/** `refusal` is why a file was just turned away. */
function remake(refusal?: unknown): void {
  controller.abort();
  controller = new AbortController();
  showBusy(true);
  running = run(controller.signal, refusal);
}

async function run(signal: AbortSignal, refusal: unknown): Promise<void> {
  if (result) await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
  let next: Result;
  try {
    signal.throwIfAborted();
    next = { ...(await make(input.content(), readSettings(), signal, showProgress)), refusal };
  } catch (error) {
    next = { error };
  }
  if (signal.aborted) return;
  if (!('error' in next)) await input.accept();
  else if (!isMendedBySetting(next.error) && input.refuse()) return remake(next.error);
  if (signal.aborted) return;
  result = next;
  view.show(result);
  if (revealsNext) revealResult();
  revealsNext = false;
  showProgress(0);
  showBusy(false);
}

/** Such an error is no reason to turn a file away. */
function isMendedBySetting(error: unknown): boolean {
  return error instanceof BadSetting || (error instanceof UnreadableList && error.needsEncoding);
}

/** Waits for the work in hand, so what is saved always matches the list and the settings on the screen. */
async function currentFiles(): Promise<readonly SitemapFile[]> {
  const awaited = running;
  await awaited;
  if (awaited !== running) return currentFiles();
  return result && 'files' in result ? result.files : [];
}

async function saveOne(name: string): Promise<void> {
  const file = (await currentFiles()).find((made) => made.name === name);
  if (file) saveFile(file);
}

async function saveAll(): Promise<void> {
  const button = byId('zip');
  if (button.ariaDisabled === 'true') return;
  button.ariaDisabled = 'true';
  try {
    const files = await currentFiles();
    if (files.length > 0) await saveZip(files, showProgress);
  } finally {
    button.ariaDisabled = 'false';
    showProgress(0);
  }
}

function setUpLanguages(): void {
  const picker = byId<HTMLSelectElement>('language');
  picker.append(...LANGUAGES.map(({ tag, name }) => Object.assign(new Option(name, tag), { lang: tag })));
  picker.value = useLanguage(navigator.languages).tag;
  picker.addEventListener('change', () => {
    useLanguage([picker.value]);
    input.show();
    if (result) view.show(result);
  });
}

onSingleClick(byId('zip'), saveAll);
remake();
