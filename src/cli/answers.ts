// What `why` and `diff` say.
import type { DiffResult, WhyResult } from '../index.ts';
import { REASONS } from '../model.ts';
import { printable } from '../text.ts';
import { changesText } from './summaries.ts';
import type { Paint } from './terminal.ts';

export function whyText({ url, listed, reason, detail, status, lastmod, path }: WhyResult, paint: Paint): string {
  const meaning = reason === null ? undefined : reason === 'not-found' ? 'the crawl never met it' : REASONS[reason];
  const facts = Object.entries({
    Reason: reason && `${reason} (${meaning})`,
    Detail: detail,
    Status: status,
    Lastmod: lastmod,
  });
  const lines = facts
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `  ${`${name}:`.padEnd(9)}${printable(String(value))}`);
  const steps =
    path.length > 1
      ? `\n\nReached by:\n${path.map((step, i) => `  ${i === 0 ? ' ' : '→'} ${step}`).join('\n')}`
      : path.length === 1
        ? '\n\nIt is a starting point.'
        : '';
  return `${url} ${listed ? paint('green', 'is listed') : paint('yellow', 'is not listed')}.\n${lines.join('\n')}${steps}`;
}

export function diffText({ added, changed, removed, reasons, hasBaseline }: DiffResult, paint: Paint): string {
  if (!hasBaseline)
    return 'The last run was the first, so there are no changes. --previous compares it with a sitemap.';
  const why = (url: string): string => {
    const { reason, detail } = reasons[url] ?? {};
    return reason === 'not-found'
      ? 'no link leads here any more'
      : printable([reason, detail].filter(Boolean).join(': '));
  };
  return [
    ...added.map((url) => `${paint('green', '+')} ${url}`),
    ...changed.map((url) => `${paint('yellow', '~')} ${url}`),
    ...removed.map((url) => `${paint('red', '-')} ${url}  (${why(url)})`),
    `${changesText({ added: added.length, changed: changed.length, removed: removed.length })}.`,
  ].join('\n');
}
