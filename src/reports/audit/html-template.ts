// Fills a built page's slots with markup and data.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { grouped, printable } from '../../core/text.ts';
import { builtFile } from '../../files/package.ts';

/** The page that was built from `src/web/<name>/`, in pieces. `json` is that of an `Embedded`. */
export function* filledPage(name: string, markup: Record<string, string>, json: Iterable<string>): Iterable<string> {
  const template = readFileSync(builtFile(`pages/${name}.html`), 'utf8');
  const slots: Record<string, string> = { ...markup, hash: scriptHash(template) };
  // The template is split before anything is put in, so a site's text is never taken for a slot.
  for (const [i, part] of template.split(/<!--slot:(\w+)-->/).entries()) {
    if (i % 2 === 0) yield part;
    else if (part === 'data') yield* dataElement(json);
    else yield slots[part] ?? '';
  }
}

function* dataElement(json: Iterable<string>): Iterable<string> {
  yield '<script type="application/json" id="data">';
  yield* json;
  yield '</script>';
}

/** The page's Content-Security-Policy names its one script by this hash, so that no other can run. */
function scriptHash(template: string): string {
  const script = /<script>(.*?)<\/script>/s.exec(template)?.[1] ?? '';
  return createHash('sha256').update(script).digest('base64');
}

/** Markup for a site's address without its scheme. */
export function siteName(site: string): string {
  return escaped(site.replace(/^https?:\/\/|\/$/g, ''));
}

export function figure(name: string, value: number, tone: string): string {
  return `<div class="${value > 0 ? tone : ''}"><dt>${name}</dt><dd>${grouped(value)}</dd></div>`;
}

export function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
