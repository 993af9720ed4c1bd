// What help says about each command.
import type { CommandName } from '../options/commands.ts';

interface Usage {
  /** The argument as help shows it, and the library option that takes it. */
  readonly argument?: { readonly shown: string; readonly key: string };
  /** It runs each of a config's `sites`, or those that its arguments name. */
  readonly takesSites?: true;
  readonly summary: string;
  /** The options that help shows first, for a command that has many. */
  readonly common?: readonly string[];
  readonly examples: readonly (readonly [command: string, effect: string])[];
}

const SITE = { shown: '<site>', key: 'site' };

export const USAGES: Readonly<Record<CommandName, Usage>> = {
  init: {
    argument: SITE,
    summary: 'Try a crawl without publishing, and write its options to the config file',
    common: ['out', 'publicUrl'],
    examples: [
      ['init www.example.com --out public', 'After this, "sitemapsmith" alone writes the sitemap'],
      ['init ./dist --public-url https://www.example.com', 'The same for a build folder'],
    ],
  },
  crawl: {
    argument: SITE,
    summary: 'Crawl a site and write its sitemap (the default command)',
    takesSites: true,
    common: ['out', 'publicUrl', 'exclude', 'render', 'pages'],
    examples: [
      ['www.example.com --out public', 'Crawl a live site'],
      ['./dist --public-url https://www.example.com', 'Read a build folder'],
      ["www.example.com --exclude '/*?sort=' --pages pages.csv", 'Skip some URLs, and see the verdict on each'],
    ],
  },
  build: {
    argument: { shown: '[file]', key: 'file' },
    summary: 'Write a sitemap from a list of URLs, or from standard input',
    common: ['out', 'publicUrl', 'lastmod', 'engine', 'strict'],
    examples: [
      ['build urls.txt --lastmod 2026-11-01', 'One URL a line'],
      ['build export.csv --engine baidu --mobile pc,mobile', 'A spreadsheet, for Baidu'],
    ],
  },
  validate: {
    argument: { shown: '<file|url>', key: 'sitemap' },
    summary: 'Check an existing sitemap',
    examples: [['validate https://www.example.com/sitemap.xml', 'Check an index and all its parts']],
  },
  audit: {
    argument: SITE,
    summary: 'Crawl a site and report what search engines would trip over',
    takesSites: true,
    common: ['report', 'failOn', 'publicUrl', 'compare', 'exclude'],
    examples: [
      ['audit www.example.com --report audit.html', 'Write a report to pass on'],
      ['audit www.example.com --list Pages.csv', 'Check the URLs of a Search Console export, the most visited first'],
      [
        'audit staging.example.com --public-url https://www.example.com --compare https://www.example.com',
        'Check a release for lost pages',
      ],
    ],
  },
  why: {
    argument: { shown: '<url>', key: 'url' },
    summary: 'Say why a URL is or is not listed, and how it was reached',
    examples: [['why /blog/draft', 'Ask about the job that ran last']],
  },
  diff: {
    summary: 'Show the URLs that the last run added, changed and removed, or those since a date',
    common: ['since', 'report'],
    examples: [
      ['diff --since 30d --report changes.html', "Write a month's changes and alerts as a page for a client"],
      ['diff --previous https://www.example.com/sitemap.xml', 'Compare with the live sitemap instead'],
    ],
  },
  notify: {
    argument: { shown: '[site]', key: 'site' },
    takesSites: true,
    summary: 'Send the changes not yet sent to search engines',
    examples: [['notify --indexnow-key "$KEY" --dry-run', 'See what Bing and others would get']],
  },
  schedule: {
    argument: SITE,
    summary: 'Crawl, run --exec and notify, once or again and again',
    takesSites: true,
    common: ['once', 'cron', 'out', 'exec', 'ping'],
    examples: [
      [
        'schedule www.example.com --once --out s3://bucket/maps --ping "$CHECK_URL"',
        'One run from cron, into a bucket',
      ],
      [
        "schedule www.example.com --out maps --every 6h --exec 'rsync -a maps/ web:/srv/www/'",
        'Crawl and upload four times a day',
      ],
    ],
  },
  web: {
    argument: { shown: '[file]', key: 'file' },
    summary: 'Write a page that does build in a browser',
    examples: [['web sitemap-builder.html', 'Open the file from disk; it uses no network']],
  },
  worker: {
    summary: 'Fetch and render pages for crawls that share a Redis',
    examples: [['worker --redis redis://queue.internal:6379', 'Serve any crawl or audit given the same --redis']],
  },
};

export function usageLine(command: CommandName): string {
  return ['sitemapsmith', command, USAGES[command].argument?.shown].filter(Boolean).join(' ');
}
