// The rules that have no findings to show, and why.
import { count } from '../../core/text.ts';
import { attrs, type Child, el } from '../shared/dom.ts';
import type { Audit } from './audit.ts';

export function rulesWithoutFindings({ rules, groups, notChecked }: Audit): Child[] {
  const passed = rules.filter(({ name, hidden }) => hidden === 0 && !groups.some(({ rule }) => rule === name));
  const unticked = [
    ...rules.flatMap(({ name, title, hidden }) =>
      hidden > 0 ? { rule: name, title, why: `the baseline hides ${count(hidden, 'finding')}` } : [],
    ),
    ...notChecked,
  ];
  const ticked = passed.map(({ name, title, titleIfPassed, means }) =>
    attrs(el('li', titleIfPassed ?? `No ${title.charAt(0).toLowerCase()}${title.slice(1)}`, ' ', el('code', name)), {
      title: `Looked for: ${means}`,
    }),
  );
  const explained = unticked.map(({ rule, title, why }) => el('li', el('b', title), ' ', el('code', rule), `: ${why}`));
  return [
    ticked.length > 0 && el('section.passed', el('h2', `${count(ticked.length, 'check')} passed`), el('ul', ...ticked)),
    explained.length > 0 && el('section.unchecked', el('h2', 'Not checked, or hidden'), el('ul', ...explained)),
  ];
}
