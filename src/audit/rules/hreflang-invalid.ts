import { alternatesOf } from '../../core/outcome.ts';
import { quote } from '../../core/text.ts';
import { isHreflang } from '../../sitemap/hreflang.ts';
import { pagesWith } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const hreflangInvalid: Rule = {
  name: 'hreflang-invalid',
  title: 'Language codes that are not valid',
  titleIfPassed: 'Language codes are valid',
  severity: 'error',
  means: 'An hreflang is not a language that Google reads, or one hreflang names two URLs.',
  matters: 'The alternate is ignored, and visitors are sent to the wrong language.',
  fix: 'Write an ISO 639-1 language with an optional script and region, joined by hyphens, such as en-GB. Use each value once.',
  needs: ['listed'],
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const page of pagesWith(pages, 'alternates')) {
      const hrefs = new Map<string, string>();
      const faults = new Set<string>();
      for (const { hreflang, href } of page.listed ? alternatesOf(page) : []) {
        if (!isHreflang(hreflang)) faults.add(`${quote(hreflang)} is not a valid hreflang.`);
        else if ((hrefs.get(hreflang.toLowerCase()) ?? href) !== href) faults.add(`${quote(hreflang)} names two URLs.`);
        hrefs.set(hreflang.toLowerCase(), href);
      }
      if (faults.size > 0) yield { url: page.url, message: [...faults].slice(0, 5).join(' ') };
    }
  },
};
