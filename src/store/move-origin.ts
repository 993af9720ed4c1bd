// Gives the stored URLs of a site the origin that it has moved to, so that each page keeps its id, its dates and its history.

import type { Pages } from './pages.ts';
import type { State } from './state.ts';

/** `previous` is the run that the next one is compared with, which may be an imported one. Origins have no final slash. */
export function moveOrigin(state: State, previous: Pages, from: string, to: string): void {
  const { db, urls } = state;
  const run = (sql: string): unknown => db.prepare(sql).run({ from: `${from}/`, to: `${to}/` });
  const isOld = 'substr(url, 1, length(@from)) = @from';
  const moved = '@to || substr(url, length(@from) + 1)';
  const slots = new Set([0, 1, previous.slot]);
  state.atomically(() => {
    // The sitemap still has the old addresses, so they are kept as the ones that were written.
    for (const slot of slots)
      for (const table of [`pages_${slot}`, `former_${slot}`])
        run(
          `UPDATE ${table} AS page SET loc = nullif(coalesce(loc, url), ${moved}) FROM urls WHERE urls.id = page.id AND ${isOld}`,
        );
    run(
      `UPDATE events SET url = ${moved}, loc = iif(field = 'sitemap', nullif(coalesce(loc, url), ${moved}), NULL) WHERE ${isOld}`,
    );
    run(`UPDATE alerts SET url = ${moved} WHERE ${isOld}`);
    for (const slot of slots) {
      run(`UPDATE visits_${slot} SET facts = replace(facts, '"' || @from, '"' || @to) WHERE instr(facts, @from)`);
      run(`UPDATE pages_${slot} SET verdict = replace(verdict, '"' || @from, '"' || @to) WHERE instr(verdict, @from)`);
    }
    urls.moveOrigin(from, to);
    const published = state.get('published');
    if (published) {
      const address = { ...published.address, public: published.address.public.replace(`${from}/`, `${to}/`) };
      state.set('published', { ...published, address });
    }
  });
}
