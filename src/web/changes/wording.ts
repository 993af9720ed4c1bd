// Says what an event means, in words for a client.
import type { HistoryEvent } from '../../core/model.ts';
import { count, grouped } from '../../core/text.ts';
import type { DetailedEvent } from '../../store/events.ts';
import { readable } from '../shared/matching.ts';
import { reasonWords, statusWords } from './reasons.ts';

/** The kinds of change, in the order of the menu. */
export const KINDS = {
  added: { name: 'Added', tone: 'good' },
  removed: { name: 'Removed', tone: 'error' },
  title: { name: 'Title', tone: 'accent' },
  description: { name: 'Description', tone: 'accent' },
  content: { name: 'Text', tone: 'accent' },
  markup: { name: 'Search details', tone: 'accent' },
  canonical: { name: 'Preferred address', tone: 'accent' },
  rules: { name: 'Search engine rules', tone: 'warning' },
  unlisted: { name: 'Not in the sitemap', tone: 'neutral' },
  alert: { name: 'Alert', tone: 'error' },
  refusal: { name: 'Check not finished', tone: 'warning' },
} as const;
export type Kind = keyof typeof KINDS;

type Value = HistoryEvent['before'];

export function kindOf({ field, before, after }: HistoryEvent): Kind {
  if (field !== 'verdict') return field;
  if (after === 'listed') return 'added';
  return before === 'listed' ? 'removed' : 'unlisted';
}

/** Only a change of `rules` takes several lines. */
export function eventWords(event: DetailedEvent): string {
  const { field, before, after } = event;
  switch (field) {
    case 'verdict':
      return verdictWords(event);
    case 'title':
      return textWords('Title', before, after);
    case 'description':
      return textWords('Description for search results', before, after);
    case 'canonical':
      return textWords('Preferred address for search engines', address(before), address(after));
    case 'content':
      return contentWords(before, after);
    case 'markup':
      return markupWords(split(before, ','), split(after, ','));
    case 'rules':
      return [
        'The rules for where search engines may go changed',
        ...split(after, '\n').map((line) => `Added: ${ruleWords(line)}`),
        ...split(before, '\n').map((line) => `Removed: ${ruleWords(line)}`),
      ].join('\n');
  }
}

function verdictWords({ before, after, status, target, isReturn }: DetailedEvent): string {
  if (after === 'listed') return isReturn ? 'Came back to the sitemap' : 'Added to the sitemap';
  const reason = status ? statusWords(status) : reasonWords(String(after), target ? readable(target) : undefined);
  const why = after === null ? 'no link that search engines can follow leads to it any more' : reason;
  if (before === 'listed') return `Left the sitemap: ${why}`;
  return before === null ? `Found, but not put in the sitemap: ${why}` : `Still not in the sitemap: ${why}`;
}

function textWords(name: string, before: Value, after: Value): string {
  if (before && after) return `${name} changed from “${before}” to “${after}”`;
  if (before) return `${name} removed. It was “${before}”`;
  return after ? `${name} added: “${after}”` : `${name} changed`;
}

function contentWords(before: Value, after: Value): string {
  if (typeof after !== 'number') return 'Text changed';
  const words = count(after, 'word');
  if (typeof before !== 'number') return `Text changed: now ${words}`;
  return before === after ? `Text changed: still ${words}` : `Text changed: ${grouped(before)} to ${words}`;
}

function markupWords(before: readonly string[], after: readonly string[]): string {
  // A type of structured data is spelt like `BreadcrumbList`.
  const nameOf = (type: string): string =>
    type === 'hreflang'
      ? 'links to other languages'
      : type.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ');
  const only = (verb: string, these: readonly string[], others: readonly string[]): string => {
    const names = these.filter((type) => !others.includes(type)).map(nameOf);
    return names.length > 0 ? `. ${verb}: ${names.join(', ')}` : '';
  };
  return `Extra details for search results changed${only('Added', after, before)}${only('Removed', before, after)}`;
}

function ruleWords(line: string): string {
  const [, isBarred, path] = /^(dis)?allow:\s*(\/\S*)/i.exec(line) ?? [];
  if (path === undefined) return line;
  return `${isBarred ? 'keep out of' : 'may visit'} ${path === '/' ? 'the whole site' : path} (${line})`;
}

function address(value: Value): Value {
  return typeof value === 'string' ? readable(value) : value;
}

function split(value: Value, separator: string): string[] {
  return String(value ?? '')
    .split(separator)
    .map((item) => item.trim())
    .filter((item) => item !== '');
}
