import { CHANGEFREQS, type Entry, MOBILE_TYPES } from '../model.ts';
import { quote } from '../text.ts';
import { type DateOrder, readDate } from './dates.ts';

export type Fields = Pick<Entry, 'lastmod' | 'changefreq' | 'priority' | 'mobile'>;
export type TypedFields = { readonly [Name in keyof Fields]?: string | undefined };

/** Takes `0.8`, `0,8`, `.8` and `80%`. */
export function readPriority(typed: string): number | undefined {
  const match = /^\+?(\d+(?:[.,]\d*)?(?:e[+-]?\d+)?|[.,]\d+)\s*(%)?$/i.exec(typed.normalize('NFKC').trim());
  const value = Number(match?.[1]?.replace(',', '.')) / (match?.[2] ? 100 : 1);
  return value >= 0 && value <= 1 ? value : undefined;
}

/** Reads the optional fields of an entry as they were typed, or says which one is wrong. Empty ones are left out. */
export function readFields(typed: TypedFields, order?: DateOrder): Fields | string {
  const fields: { -readonly [Name in keyof Fields]: Fields[Name] } = {};
  if (typed.lastmod) {
    const date = readDate(typed.lastmod, order);
    if (typeof date === 'string') return `lastmod ${date}`;
    fields.lastmod = date.text;
  }
  if (typed.changefreq) {
    fields.changefreq = CHANGEFREQS.find((name) => name === typed.changefreq?.toLowerCase());
    if (!fields.changefreq) return `changefreq ${quote(typed.changefreq)} is not one of ${CHANGEFREQS.join(', ')}`;
  }
  if (typed.priority) {
    fields.priority = readPriority(typed.priority);
    if (fields.priority === undefined) return `priority ${quote(typed.priority)} is not a number from 0 to 1`;
  }
  if (typed.mobile) {
    // Baidu renamed `autoadapt` in 2015.
    const type = typed.mobile.toLowerCase().replaceAll(' ', '').replace('autoadapt', 'pc,mobile');
    fields.mobile = MOBILE_TYPES.find((name) => name === type);
    if (!fields.mobile && type !== 'pc' && type !== 'none') {
      return `mobile ${quote(typed.mobile)} is not one of ${MOBILE_TYPES.map(quote).join(', ')} or "pc"`;
    }
  }
  return fields;
}
