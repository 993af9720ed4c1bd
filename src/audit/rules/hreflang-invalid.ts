import { alternatesOf } from '../../crawl/entries.ts';
import { HREFLANG } from '../../sitemap/protocol.ts';
import { pagesWith } from '../../store/facts.ts';
import { quote } from '../../text.ts';
import type { Fault, Rule } from '../rule.ts';

let languages: Intl.DisplayNames | undefined;

/** The commonest slips have the right form: a country for a language (`jp`), and regions that ISO 3166 only reserves (`en-UK`). */
function isReadable(hreflang: string): boolean {
  if (!HREFLANG.test(hreflang) || /-(?:uk|eu|un)$/i.test(hreflang)) return false;
  languages ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  return /^x-/i.test(hreflang) || languages.of(hreflang.slice(0, 2)) !== undefined;
}

export const hreflangInvalid: Rule = {
  name: 'hreflang-invalid',
  severity: 'error',
  means: 'An hreflang is not a language that Google reads, or one hreflang names two URLs.',
  matters: 'The alternate is ignored, and visitors are sent to the wrong language.',
  mend: 'Write an ISO 639-1 language with an optional script and region, joined by hyphens, such as en-GB. Use each value once.',
  *find({ pages }): Generator<Fault> {
    for (const page of pagesWith(pages, 'alternates')) {
      const hrefs = new Map<string, string>();
      const faults = new Set<string>();
      for (const { hreflang, href } of page.listed ? alternatesOf(page) : []) {
        if (!isReadable(hreflang)) faults.add(`${quote(hreflang)} is not a valid hreflang.`);
        else if ((hrefs.get(hreflang.toLowerCase()) ?? href) !== href) faults.add(`${quote(hreflang)} names two URLs.`);
        hrefs.set(hreflang.toLowerCase(), href);
      }
      if (faults.size > 0) yield { url: page.url, message: [...faults].slice(0, 5).join(' ') };
    }
  },
};
