import type { Trap } from '../../../core/model.ts';

const MAX_REPEATS = 3;
const MAX_SEGMENTS = 30;

/** A relative link on a page that is served at any depth makes a path, or a query, that grows for ever. */
export function growingTrap(pathAndQuery: string): Trap | undefined {
  const [path = '', query = ''] = pathAndQuery.split(/\?(.*)/);
  const segments = path.split('/').slice(1);
  const segment = overused(segments);
  if (segment !== undefined)
    return { kind: 'repeating-path', pattern: segment === '' ? '/*//' : `*/${segment}/*${segment}` };
  if (segments.length > MAX_SEGMENTS) return { kind: 'growing-path', pattern: `/${segments[0]}${'/*'.repeat(10)}` };
  if ((query.match(/%(?:25)*3F|\?/g)?.length ?? 0) >= MAX_REPEATS)
    return {
      kind: 'nested-query',
      pattern: `${path}?${query.split('=', 1)[0]}=*${query.includes('?') ? '?' : '%3F'}`,
    };
  const pair = overused(query.split('&').filter(Boolean));
  return pair === undefined ? undefined : { kind: 'repeating-query', pattern: `/*${pair}*${pair}` };
}

function overused(items: readonly string[]): string | undefined {
  if (items.length <= MAX_REPEATS) return undefined;
  for (const [first, item] of items.entries()) {
    // A number may repeat twice as often, since sections of a law or a book are numbered 1/1/1/1.
    let times = /^\d+$/.test(item) ? -MAX_REPEATS : 0;
    for (let at = first; at >= 0; at = items.indexOf(item, at + 1)) if (++times > MAX_REPEATS) return item;
  }
  return undefined;
}
