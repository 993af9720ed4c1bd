import { CHANGEFREQS, type Entry, MOBILE_TYPES } from '../core/entry.ts';
import { quote } from '../core/text.ts';
import { type DateOrder, readDate } from './dates.ts';
import { Message } from './message.ts';

export type Fields = Pick<Entry, 'lastmod' | 'changefreq' | 'priority' | 'mobile'>;
export type TypedFields = { readonly [Name in keyof Fields]?: string | undefined };

/** Takes `0.8`, `0,8`, `.8` and `80%`. */
export function readPriority(typed: string): number | undefined {
  const match = /^\+?(\d+(?:[.,]\d*)?(?:e[+-]?\d+)?|[.,]\d+)\s*(%)?$/i.exec(typed.normalize('NFKC').trim());
  const value = Number(match?.[1]?.replace(',', '.')) / (match?.[2] ? 100 : 1);
  return value >= 0 && value <= 1 ? value : undefined;
}

/** Reads the optional fields of an entry as they were typed. Leaves out those that are empty or wrong, and adds what is wrong to `problems`. */
export function readFields(typed: TypedFields, problems: Message[], order?: DateOrder): Fields {
  const fields: { -readonly [Name in keyof Fields]: Fields[Name] } = {};
  if (typed.lastmod) {
    const date = readDate(typed.lastmod, order);
    if (typeof date === 'string') problems.push(new Message(date, { value: quote(typed.lastmod) }));
    else fields.lastmod = date.text;
  }
  if (typed.changefreq) {
    fields.changefreq = CHANGEFREQS.find((name) => name === typed.changefreq?.toLowerCase());
    if (!fields.changefreq)
      problems.push(new Message('notChangefreq', { value: quote(typed.changefreq), choices: CHANGEFREQS.join(', ') }));
  }
  if (typed.priority) {
    fields.priority = readPriority(typed.priority);
    if (fields.priority === undefined) problems.push(new Message('notPriority', { value: quote(typed.priority) }));
  }
  if (typed.mobile) {
    // Baidu renamed `autoadapt` in 2015.
    const type = typed.mobile.toLowerCase().replaceAll(' ', '').replace('autoadapt', 'pc,mobile');
    fields.mobile = MOBILE_TYPES.find((name) => name === type);
    if (!fields.mobile && type !== 'pc' && type !== 'none') {
      problems.push(
        new Message('notMobile', { value: quote(typed.mobile), choices: MOBILE_TYPES.map(quote).join(', ') }),
      );
    }
  }
  return fields;
}
