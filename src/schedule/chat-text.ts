// The `text` of a webhook. Chat services act on mentions and on several kinds of link, and a site's words must become neither.

import type { Alert, ChangeCounts } from '../core/model.ts';
import { changesText, count, grouped, printable, shorten } from '../core/text.ts';
import { originOf } from '../url/normalise.ts';

interface ToldRun {
  readonly site: string;
  readonly listed?: number;
  readonly changes?: ChangeCounts | null;
  readonly alerts: readonly Alert[];
  readonly error?: { readonly message: string };
}

const URLS_SHOWN = 3;
const MAX_MESSAGE_CHARACTERS = 500;
/** Each looks like the character that it replaces, and means nothing to a chat service. */
const LOOKALIKES: Readonly<Record<string, string>> = {
  '<': '‹',
  '>': '›',
  '[': '⟦',
  ']': '⟧',
  '@': '＠',
  '&': '＆',
  '`': 'ˋ',
  ':': '꞉',
  '.': '․',
};
/** A colon or a point within a word can make a link, as in `mailto:a` and `example.com`. */
const ACTIVE = /[<>[\]@&`]|:(?=\S)|\.(?=[\p{L}\d])/gu;

export function chatTextOf({ site, listed, changes, alerts, error }: ToldRun): string {
  const origin = /^https?:/.test(site) ? originOf(site) : undefined;
  const inert = (text: string): string =>
    printable(shorten(text, MAX_MESSAGE_CHARACTERS))
      .split(/\s+/)
      .map((word) =>
        origin && `${word}/`.startsWith(`${origin}/`)
          ? safeUrl(word)
          : word.replace(ACTIVE, (sign) => LOOKALIKES[sign] as string),
      )
      .join(' ');
  const counts = [
    listed !== undefined && `${count(listed, 'URL')} listed`,
    changes && changesText(changes),
    alerts.length > 0 && count(alerts.length, 'alert'),
    error && `FAILED: ${inert(error.message)}`,
  ];
  const details = alerts.flatMap(({ severity, message, count: total, urls }) => [
    `${severity === 'error' ? 'Error' : 'Warning'}: ${inert(message)}`,
    ...urls.slice(0, URLS_SHOWN).map((url) => `  ${safeUrl(url)}`),
    ...(total > URLS_SHOWN ? [`  and ${grouped(total - URLS_SHOWN)} more`] : []),
  ]);
  return [`${inert(site)} - ${counts.filter(Boolean).join('; ')}`, ...details].join('\n');
}

/** Escapes what could end the link early, or start a mention or another link inside it. */
function safeUrl(url: string): string {
  const [, origin = '', rest = ''] = /^(https?:\/\/[^/]*)(.*)$/.exec(url) ?? [];
  return origin + rest.replace(/[<>[\]()@|`*:!]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}
