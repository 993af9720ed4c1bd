import type { Fault, Rule } from '../rule.ts';

export const brokenLink: Rule = {
  name: 'broken-link',
  severity: 'error',
  means: 'A link leads to a URL that answers with a client error such as 404. A request for a password does not count.',
  matters: 'Visitors meet a dead end, and whatever the link was meant to lead to is not found.',
  mend: 'Correct or remove the link, or redirect the URL.',
  *find({ pages, linksInto }): Generator<Fault> {
    for (const page of pages.each({ reason: 'http-error' })) {
      const foundOn = page.status === 401 ? [] : linksInto(page);
      if (foundOn.length > 0) yield { url: page.url, message: `It answers ${page.detail}.`, foundOn };
    }
  },
};
