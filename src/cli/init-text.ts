// What `init` says when it ends.

import { count, grouped, printable, some } from '../core/text.ts';
import type { InitResult } from '../index.ts';
import { CONFIG_FILES } from '../options/commands.ts';
import { pathOf } from '../url/normalise.ts';
import { VARIABLE_PREFIX } from './arguments.ts';
import { type Values, variableOf } from './config.ts';
import type { Paint } from './terminal.ts';

/** `configured` are the values of the config file that was there, if one was. */
export function initText(result: InitResult, configured: Values, paint: Paint): string {
  const { options, found, listed, isSample, ownSitemap, file, isWritten, secrets } = result;
  const settings = found.flatMap(({ options, reason }) =>
    Object.entries(options).map(
      ([name, value]) =>
        `  ${paint('bold', name)}: ${printable(reason)}${value === true ? '' : `\n    ${printable([value].flat().join('  '))}`}`,
    ),
  );
  const news = Object.entries(options).filter(
    ([name, value]) => JSON.stringify([configured[name]].flat()) !== JSON.stringify([value].flat()),
  );
  const unchanged =
    news.length > 0
      ? `It would add:\n${printable(JSON.stringify(Object.fromEntries(news), null, 2))}`
      : 'It needs nothing more.';
  const naming = (CONFIG_FILES as readonly string[]).includes(file) ? '' : ` --config ${file}`;
  const sections = [
    settings.length > 0 && `Added:\n${settings.join('\n')}`,
    isSample
      ? `The site is large, so only a sample was read. It has ${count(listed, 'page')} to list.`
      : [paint('green', `The sitemap will list ${count(listed, 'URL')}.`), ownSitemap && differenceText(ownSitemap)]
          .filter(Boolean)
          .join(' '),
    secrets.length > 0 &&
      `No secret is written. Set ${secrets.map((name) => VARIABLE_PREFIX + variableOf(name)).join(' and ')} for each run.`,
    isWritten
      ? `Wrote ${file}. To write the sitemap, run:\n  sitemapsmith${naming}`
      : `${file} is left as it is. ${unchanged}`,
  ];
  return sections.filter(Boolean).join('\n\n');
}

function differenceText({ urls, leftOut, added, firstAdded }: NonNullable<InitResult['ownSitemap']>): string {
  const reasons = Object.entries(leftOut).map(([reason, n]) => `${grouped(n)} as ${reason}`);
  const differences = [
    added > 0 && `adds ${grouped(added)} (${some(firstAdded.map(pathOf), 3, added)})`,
    reasons.length > 0 && `leaves out ${reasons.join(', ')}`,
  ].filter(Boolean);
  return differences.length > 0
    ? `The site's own sitemap has ${grouped(urls)}; this one ${differences.join(', and ')}.`
    : "They are the same as in the site's own sitemap.";
}
