// Options about findings.
import { choice, expected, flag, list, text, textAs } from './kinds.ts';
import type { Settings } from './resolve.ts';

const redirectsFile = textAs('file', (typed) => {
  if (/\.(?:csv|conf)$|(?:^|[/\\])_redirects$/i.test(typed)) return typed;
  throw expected('a file that ends in .csv or .conf, or is named _redirects', typed);
});

export const PASSING = {
  failOn: {
    kind: choice(['error', 'warning', 'none']),
    default: 'error',
    help: 'The lowest severity that exits with 3',
  },
  ignoreRule: { kind: list(text('rule')), default: [], help: 'Drop the findings of this rule' },
};

export const AUDIT = {
  list: { kind: text('url|file'), help: 'Check only the URLs of this list or sitemap, and follow no link' },
  compare: {
    kind: text('url|file'),
    help: 'The production site, its sitemap, or the state of a crawl of it, whose pages must not be lost',
  },
  redirects: { kind: text('url|file'), help: 'A table of old and new addresses, whose redirects must work' },
  suggestRedirects: {
    kind: list(redirectsFile),
    default: [],
    help: "With --compare: propose a target for each lost page, as .csv, nginx's .conf or _redirects",
  },
  external: { kind: flag, default: false, help: 'Also check the links to other sites' },
  onPage: { kind: flag, default: false, help: 'Also give advice on descriptions, headings and alt texts' },
  baseline: { kind: text('report.json'), help: 'Drop the findings that this earlier report had' },
  ...PASSING,
};
export type AuditSettings = Settings<typeof AUDIT>;
