import type { Fault, Rule } from '../rule.ts';

export const sitemapInvalid: Rule = {
  name: 'sitemap-invalid',
  title: 'Faults in the sitemap',
  severity: 'error',
  means: "The site's own sitemap has an error that validate reports, or cannot be read.",
  matters: 'Engines skip the entry, or the whole file.',
  fix: 'Follow the message. "sitemapsmith validate" also shows the warnings.',
  needs: ['audit', 'sitemapFile'],
  *find({ sitemap }): Generator<Fault> {
    for (const { file, line, message, rule = 'unreadable' } of sitemap?.faults ?? [])
      yield { url: file, message: line > 1 ? `Line ${line}: ${message}` : message, subject: `${file} ${rule}` };
  },
};
