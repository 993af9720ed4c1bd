// Writes the HTML page that the audit's report and the page of changes share: src/web/shared/report-page.html.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { grouped, printable } from '../core/text.ts';
import { builtFile } from '../files/package.ts';

/** What a page shows before its script has run, so that a preview says something. Each value is markup. */
export interface PageSummary {
  /** Such as "Site audit". */
  readonly kind: string;
  readonly site: string;
  readonly time: string;
  readonly tone: 'good' | 'warning' | 'error';
  readonly headline: string;
  readonly summary: string;
  readonly figures: string;
  /** Stands under the figures. */
  readonly notes: string;
  /** Stands where the script will draw the rest of the page. */
  readonly placeholder?: string;
}

/** The page's script gets one object with the keys of both. */
export interface PageData {
  readonly values: object;
  /** They are read in order and an item at a time, so that a long list is never in memory as a whole. */
  readonly lists: Readonly<Record<string, Iterable<unknown>>>;
}

/** A list is cut into pieces of about this much JSON, and each piece is deflated on its own. */
const PIECE_CHARS = 262_144;

/** One self-contained page, in pieces, with the script and styles of `src/web/<name>/`. */
export function* filledPage(name: 'report' | 'changes', summary: PageSummary, data: PageData): Iterable<string> {
  const template = readFileSync(builtFile(`pages/${name}.html`), 'utf8');
  const slots: Record<string, string> = {
    ...summary,
    heading: `<h1>${summary.headline}</h1>`,
    hash: scriptHash(template),
  };
  // The template is split before anything is put in, so a site's text is never taken for a slot.
  for (const [i, part] of template.split(/<!--slot:(\w+)-->/).entries()) {
    if (i % 2 === 0) yield part;
    else if (part === 'data') for (const json of jsonPieces(data)) yield `${deflateSync(json).toString('base64')}\n`;
    else yield slots[part] ?? '';
  }
}

/** Each piece is a whole JSON object. src/web/shared/embedded.ts joins them again. */
function* jsonPieces({ values, lists }: PageData): Iterable<string> {
  yield JSON.stringify(values);
  for (const [name, items] of Object.entries(lists)) {
    let json = '';
    for (const item of items) {
      json += (json && ',') + JSON.stringify(item);
      if (json.length < PIECE_CHARS) continue;
      yield `{"${name}":[${json}]}`;
      json = '';
    }
    yield `{"${name}":[${json}]}`;
  }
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
