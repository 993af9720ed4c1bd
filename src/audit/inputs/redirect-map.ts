// Reads the old and new addresses that `--redirects` names.
import { count, some } from '../../core/text.ts';
import type { Warn } from '../../core/warnings.ts';
import { originOf, parseHttpUrl, pathOf } from '../../url/normalise.ts';
import type { Site } from '../../url/site.ts';
import { withScheme } from './redirect-rules.ts';
import { rulesInTable } from './redirect-table.ts';
import { rulesInVercelConfig } from './redirect-vercel.ts';

/** One row, as it was typed: each address is a URL or a path. */
export interface MapRow {
  readonly from: string;
  readonly to: string;
}

export interface PlannedRedirect {
  /** The old address, and the same on the audited site. */
  readonly url: string;
  readonly here: string;
  readonly to: string;
}

/** `name` is the file's, for messages. */
export function readRedirectMap(text: string, name: string, warn: Warn): MapRow[] {
  const rules = /^\s*\{/.test(text) ? rulesInVercelConfig(text, name) : rulesInTable(text, name);
  for (const what of new Set(rules.flatMap(({ unchecked }) => unchecked ?? []))) {
    const lines = rules.filter(({ unchecked }) => unchecked === what).map(({ line }) => String(line));
    const where = `${lines.length === 1 ? 'line' : 'lines'} ${some(lines, 5)}`;
    warn(
      'redirects-skipped',
      `${name} has ${count(lines.length, 'row')} with ${what}, which cannot be checked: ${where}.`,
    );
  }
  return rules
    .filter(({ unchecked }) => !unchecked)
    .map(({ from, to }) => ({ from: withScheme(from), to: withScheme(to) }));
}

/** An old address is asked for on the audited site, whatever its host. So is a new one on the old host or on `productionOrigin`. */
export function plannedRedirects(
  rows: readonly MapRow[],
  site: Site,
  productionOrigin: string | undefined,
): PlannedRedirect[] {
  const spelt = (address: string): string => site.toPublic(parseHttpUrl(address, site.origin) as URL);
  const onSite = (url: string): string => spelt(site.origin + pathOf(url));
  const planned = rows.map(({ from, to }): PlannedRedirect => {
    const [url, target] = [spelt(from), spelt(to)];
    const isOwn = [originOf(url), productionOrigin].includes(originOf(target));
    return { url, here: onSite(url), to: isOwn ? onSite(target) : target };
  });
  return [...new Map(planned.map((row) => [`${row.url} ${row.to}`, row])).values()];
}
