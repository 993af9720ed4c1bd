// Starting points beyond the start URL.

import type { OnDates } from '../list-sources/site-urls.ts';
import { urlsIn } from '../list-sources/site-urls.ts';
import type { ListSource } from '../list-sources/sources.ts';
import { count, some } from '../text.ts';
import type { Site } from '../url/site.ts';
import type { Warn } from '../warnings.ts';

export async function* seedsIn(source: ListSource, site: Site, warn: Warn, onDates: OnDates): AsyncGenerator<string[]> {
  const badLines: string[] = [];
  let elsewhere = 0;
  let total = 0;
  const onBadPart = ({ message }: Error): void => warn('seeds-skipped', message);
  for await (const urls of urlsIn(source, site, {
    warn,
    onBadPart,
    onDates,
    onBadLine: (line) => badLines.push(String(line)),
  })) {
    const here = urls.filter((url) => site.has(url));
    total += urls.length;
    elsewhere += urls.length - here.length;
    yield here;
  }
  if (total + badLines.length === 0) warn('seeds-skipped', `${source.name} holds no URL.`);
  if (badLines.length > 0)
    warn(
      'seeds-skipped',
      `${source.name} has no usable URL on ${badLines.length === 1 ? 'line' : 'lines'} ${some(badLines, 5)}.`,
    );
  if (elsewhere > 0)
    warn(
      'seeds-skipped',
      `${source.name} has ${count(elsewhere, 'URL')} that ${elsewhere === 1 ? 'is' : 'are'} not on ${site.origin}.`,
    );
}
