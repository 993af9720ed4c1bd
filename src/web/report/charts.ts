import { REASONS, type Reason } from '../../core/model.ts';
import { count, grouped } from '../../core/text.ts';
import { attrs, button, type Child, el } from '../shared/dom.ts';
import type { PageView } from './audit.ts';
import type { Bucket, Facet, Facets } from './facets.ts';
import { milliseconds } from './parts.ts';

const MOST_ROWS = 6;

type Choose = (facet: Facet, key: string) => void;

/** Each bar is a button that shows its pages. */
export function charts(pages: readonly PageView[], facets: Facets, choose: Choose): HTMLElement {
  const leftOut = pages.length - (facets.reason[0]?.size ?? 0);
  const times = Float64Array.from(pages.map(({ responseMs }) => responseMs).filter((ms) => ms !== null)).sort();
  const median = times[Math.floor((times.length - 1) / 2)];
  const allListed = leftOut === 0 && pages.length > 0 && el('p.all-listed', 'Every URL that was met can be indexed.');
  const columns = (facet: Facet): HTMLElement => el('div.columns', ...bars(facets, facet, choose));
  return el(
    'div.charts',
    chart('URLs by verdict', `${grouped(leftOut)} left out`, rows(bars(facets, 'reason', choose)), allListed),
    chart('URLs by depth', 'links from the start', columns('depth')),
    chart('Response time, seconds', median !== undefined && `median ${milliseconds(median)}`, columns('time')),
  );
}

function chart(title: string, note: Child, ...body: Child[]): HTMLElement {
  return attrs(el('section.card.chart', el('header', el('h2', title), el('span', note)), ...body), {
    'aria-label': title,
  });
}

function rows(all: HTMLElement[]): HTMLElement {
  if (all.length <= MOST_ROWS) return el('div.bars', ...all);
  const rest = all.slice(MOST_ROWS - 1);
  const expand = (): void => {
    more.replaceWith(...rest);
    rest[0]?.focus();
  };
  const more = button('link', expand, `${rest.length} more reasons`);
  return el('div.bars', ...all.slice(0, MOST_ROWS - 1), more);
}

function bars(facets: Facets, facet: Facet, choose: Choose): HTMLElement[] {
  const most = Math.max(1, ...facets[facet].map(({ size }) => size));
  return facets[facet].map(({ key, short, label, tone, size }: Bucket) => {
    const bar = button(
      `bar.${tone}`,
      () => choose(facet, key),
      el('span.name', short),
      el('span.track', size > 0 && el('span.fill')),
      el('span.value', facet === 'reason' ? grouped(size) : compact(size)),
    );
    bar.style.setProperty('--share', String(size / most));
    const name = `${label}: ${count(size, 'page')}`;
    return attrs(bar, {
      'aria-label': name,
      title: key in REASONS ? `${name}. Each ${REASONS[key as Reason]}.` : name,
    });
  });
}

/** Short enough for a narrow column. */
function compact(n: number): string {
  return n < 1000 ? String(n) : `${(n / 1000).toFixed(n < 9950 ? 1 : 0)}k`;
}
