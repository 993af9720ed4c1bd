import type { Call } from '../core/call.ts';
import type { Content } from '../core/outcome.ts';
import type { Warn } from '../core/warnings.ts';

/** Called for each page that is read. One warning of a kind is enough. */
export function warnIfPartlyRead(url: string, { isCut, failedLoad }: Content, { warn, warnings }: Call): void {
  const once: Warn = (code, message) =>
    warnings.some((known) => known.code === code) ? undefined : warn(code, message);
  if (isCut)
    once(
      'page-cut',
      `${url} has too many elements, so its last links were not read. Pass those pages in --seeds, or split the page.`,
    );
  if (failedLoad)
    once(
      'render-incomplete',
      `${url} was read although ${failedLoad}. If its links come from there, pages are missing.`,
    );
}
