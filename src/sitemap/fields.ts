import { CHANGEFREQS, type Entry, MOBILE_TYPES } from '../core/entry.ts';
import { quote } from '../core/text.ts';
import { type DateOrder, readDate } from './dates.ts';

export type Fields = Pick<Entry, 'lastmod' | 'changefreq' | 'priority' | 'mobile'>;
export type TypedFields = { readonly [Name in keyof Fields]?: string | undefined };

/** Takes `0.8`, `0,8`, `.8` and `80%`. */
export function readPriority(typed: string): number | undefined {
  const match = /^\+?(\d+(?:[.,]\d*)?(?:e[+-]?\d+)?|[.,]\d+)\s*(%)?$/i.exec(typed.normalize('NFKC').trim());
  const value = Number(match?.[1]?.replace(',', '.')) / (match?.[2] ? 100 : 1);
  return value >= 0 && value <= 1 ? value : undefined;
}

/** Reads the optional fields of an entry as they were typed, or says which one is wrong. */
export function readFields(typed: TypedFields): Fields | string {
  const problems: string[] = [];
  const fields = readEachField(typed, problems);
  return problems[0] ?? fields;
}

/** Leaves out the fields that are empty or wrong, and adds what is wrong to `problems`. */
export function readEachField(typed: TypedFields, problems: string[], order?: DateOrder): Fields {
  const fields: { -readonly [Name in keyof Fields]: Fields[Name] } = {};
  if (typed.lastmod) {
    const date = readDate(typed.lastmod, order);
    if (typeof date === 'string') problems.push(`lastmod ${date}`);
    else fields.lastmod = date.text;
  }
  if (typed.changefreq) {
    fields.changefreq = CHANGEFREQS.find((name) => name === typed.changefreq?.toLowerCase());
    if (!fields.changefreq)
      problems.push(`changefreq ${quote(typed.changefreq)} is not one of ${CHANGEFREQS.join(', ')}`);
  }
  if (typed.priority) {
    fields.priority = readPriority(typed.priority);
    if (fields.priority === undefined) problems.push(`priority ${quote(typed.priority)} is not a number from 0 to 1`);
  }
  if (typed.mobile) {
    // Baidu renamed `autoadapt` in 2015.
    const type = typed.mobile.toLowerCase().replaceAll(' ', '').replace('autoadapt', 'pc,mobile');
    fields.mobile = MOBILE_TYPES.find((name) => name === type);
    if (!fields.mobile && type !== 'pc' && type !== 'none') {
      problems.push(`mobile ${quote(typed.mobile)} is not one of ${MOBILE_TYPES.map(quote).join(', ')} or "pc"`);
    }
  }
  return fields;
}
