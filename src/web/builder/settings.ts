// The controls that stand in for the flags of `build`. Each has the id of its option.
import { CHANGEFREQS, MOBILE_TYPES } from '../../core/entry.ts';
import { ENGINES } from '../../core/model.ts';
import { folderUrl } from '../../options/addresses.ts';
import { BadValue, choice, type Kind, textAs } from '../../options/kinds.ts';
import { LIST, OUTPUT } from '../../options/output.ts';
import { type DateOrder, readDate } from '../../sitemap/dates.ts';
import { attrs, byId, el } from '../shared/dom.ts';
import type { Settings } from './make.ts';
import type { Key } from './words/en.ts';

const PRIORITIES = Array.from({ length: 11 }, (_, step) => (1 - step / 10).toFixed(1));
const ENCODINGS = ['UTF-8', 'GBK', 'Big5', 'Shift_JIS', 'EUC-KR', 'Windows-1250', 'Windows-1251', 'Windows-1252'];

/** Only the usual endings of pages and sitemaps count, since a folder may be named `v1.2` or `jane.doe`. */
const FILE_NAME =
  /^(\s*https?:\/\/[^/]+\/(?:[^?#]*\/)?)[^/?#]+\.(?:[sx]?html?|php|aspx?|jsp|cfm|xml|txt|gz|csv|pdf)(?:[?#].*)?\s*$/i;
const siteAddress = textAs('url', (typed) => folderUrl.parse(typed.replace(FILE_NAME, '$1')));

/** What each control holds, by its id. */
export type ControlValues = Readonly<Record<string, string | boolean>>;

/** The settings that say how one list is written, and so belong to that list. */
export interface ListSettings {
  readonly encoding: string;
  readonly dateOrder: string;
}

export class BadSetting extends Error {
  readonly id: string;

  constructor(id: string) {
    super(`The setting ${id} cannot be read.`);
    this.id = id;
  }
}

export function setUpSettings(onChange: () => void): void {
  byId('changefreq').append(...CHANGEFREQS.map((name) => wordedOption(name, name)));
  byId('engine').append(...ENGINES.map((name) => wordedOption(name, name)));
  byId('mobile').append(...MOBILE_TYPES.map((type) => wordedOption(type, `mobile:${type}`)));
  byId('priority').append(...PRIORITIES.map((priority) => new Option(priority)));
  byId('encoding').append(...ENCODINGS.map((encoding) => new Option(encoding)));
  byId('settings').addEventListener('input', onChange);
  const address = byId<HTMLInputElement>('publicUrl');
  address.addEventListener('change', () => {
    address.value = address.value.replace(FILE_NAME, '$1');
  });
  byId('today').addEventListener('click', () => {
    const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
    byId<HTMLInputElement>('lastmod').value = local.toISOString().slice(0, 10);
    onChange();
  });
}

function wordedOption(value: string, key: Key): HTMLOptionElement {
  return attrs(el('option'), { value, 'data-say': key });
}

/** Parses each control as the command parses its flag. Marks all that are wrong, and throws for the first. */
export function readSettings(): Settings {
  const wrong: string[] = [];
  function read<In, Out>(id: string, kind: Kind<In, Out>): Out | undefined {
    const typed = byId<HTMLInputElement>(id).value.trim();
    mark(id, false);
    try {
      return typed === '' ? undefined : kind.parse(typed as In);
    } catch (error) {
      if (!(error instanceof BadValue)) throw error;
      mark(id, true);
      wrong.push(id);
      return undefined;
    }
  }
  const dateOrder = read('dateOrder', LIST.dateOrder.kind);
  const settings: Settings = {
    defaults: {
      lastmod: read('lastmod', dateIn(dateOrder)),
      changefreq: read('changefreq', OUTPUT.changefreq.kind),
      priority: read('priority', OUTPUT.priority.kind),
      mobile: read('mobile', choice(MOBILE_TYPES)),
    },
    engine: read('engine', OUTPUT.engine.kind),
    keepUnicode: byId<HTMLInputElement>('keepUnicode').checked,
    publicUrl: read('publicUrl', siteAddress),
    domain: read('domain', LIST.domain.kind),
    dateOrder,
    encoding: read('encoding', LIST.encoding.kind),
  };
  if (wrong[0]) throw new BadSetting(wrong[0]);
  return settings;
}

function dateIn(order: DateOrder | undefined): Kind<string, string> {
  return textAs('date', (typed) => {
    const date = readDate(typed, order);
    if (typeof date === 'string') throw new BadValue(date);
    return date.text;
  });
}

function mark(id: string, isWrong: boolean): void {
  byId(id).ariaInvalid = String(isWrong);
  document.getElementById(`${id}-error`)?.toggleAttribute('hidden', !isWrong);
}

export function revealSetting(id: string): void {
  unfold(byId(id));
  byId(id).focus();
}

function unfold(control: HTMLElement): void {
  control.closest('details')?.toggleAttribute('open', true);
}

export function controlValues(): ControlValues {
  const controls = byId('settings').querySelectorAll<HTMLInputElement>('input, select');
  return Object.fromEntries(
    Array.from(controls, ({ id, type, checked, value }) => [id, type === 'checkbox' ? checked : value]),
  );
}

/** A control that gets a value is unfolded, so that nothing out of sight shapes the result. */
export function setControlValues(values: ControlValues): void {
  for (const [id, value] of Object.entries(values)) {
    const control = byId<HTMLInputElement>(id);
    if (typeof value === 'boolean') control.checked = value;
    else control.value = value;
    if (value) unfold(control);
  }
}

export function listSettings(): ListSettings {
  return { encoding: byId<HTMLSelectElement>('encoding').value, dateOrder: byId<HTMLSelectElement>('dateOrder').value };
}

/** A date in Last modified must mean the same day under another list's date order, so it is rewritten year first. */
export function setListSettings(settings: Partial<ListSettings>): void {
  const order = listSettings().dateOrder as DateOrder | '';
  if (order && order !== (settings.dateOrder ?? order)) {
    const lastmod = byId<HTMLInputElement>('lastmod');
    const date = readDate(lastmod.value.trim(), order);
    if (typeof date !== 'string') lastmod.value = date.text;
  }
  setControlValues(settings);
}
