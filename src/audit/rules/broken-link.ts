import type { Fault, Rule } from '../rule.ts';

export const brokenLink: Rule = {
  name: 'broken-link',
  title: 'Broken links',
  severity: 'error',
  means:
    'A link leads to a URL that answers with a client error such as 404, or redirects to nowhere. A request for a password does not count.',
  matters: 'Visitors meet a dead end, and whatever the link was meant to lead to is not found.',
  fix: 'Correct or remove the link, or redirect the URL.',
  fixedOn: 'foundOn',
  covers: ['bad-list-entry'],
  *find({ pages, faultOfLinksInto }): Generator<Fault> {
    for (const page of pages.each({ reason: 'http-error' })) {
      // Cloudflare rewrites e-mail addresses into such links, and its script turns them back.
      const isMeant = page.status === 401 || page.url.endsWith('/cdn-cgi/l/email-protection');
      if (!isMeant && !page.verdict.isAssumed) yield* faultOfLinksInto(page, `It answers ${page.detail}.`);
    }
    for (const page of pages.each({ reason: 'redirect' }))
      if ((page.verdict.target ?? page.verdict.scheme) === undefined)
        yield* faultOfLinksInto(page, `It redirects ${page.detail}.`);
  },
};
