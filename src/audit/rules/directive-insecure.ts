import { plainHttp } from '../../extract/facts/plain-http.ts';
import { valuesOf } from '../../store/facts.ts';
import type { Fault, Rule } from '../rule.ts';

export const directiveInsecure: Rule = {
  name: 'directive-insecure',
  title: 'Preferred addresses or language versions that say http',
  severity: 'warning',
  means: 'A page of an https site names a canonical or an alternate that starts with http://.',
  matters: 'To engines that is another address than the secure one, so they may show it instead, or ignore the link.',
  fix: "Write https://. The address often comes from a setting that is older than the site's certificate.",
  needs: ['https'],
  facts: [plainHttp],
  isAboutOnePage: true,
  *find({ pages }): Generator<Fault> {
    for (const { url, value } of valuesOf(pages, plainHttp, 'seen')) {
      const named = Object.entries(value).map(([kind, address]) => `the ${kind} ${address}`);
      yield { url, message: `It names ${named.join(' and ')}` };
    }
  },
};
