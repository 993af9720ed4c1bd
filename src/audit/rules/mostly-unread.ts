import { count, grouped } from '../../core/text.ts';
import { explain } from '../../trust/explain.ts';
import type { Fault, Rule } from '../rule.ts';

export const mostlyUnread: Rule = {
  name: 'mostly-unread',
  title: 'Most of the site could not be read',
  titleIfPassed: 'Most of the site could be read',
  severity: 'error',
  means:
    'Over half of the pages that were requested failed, asked for a password or met a bot challenge. Or the site is an app that was not rendered, or its links name another address than the audited one. A 404 is an answer, and URLs that robots.txt or a flag leaves out do not count.',
  matters: 'The audit did not see those pages, or what they link to, so its other findings say little.',
  fix: 'Run the audit again in a way that lets it read the pages.',
  hint: 'Let it in with --auth or --header, lower --rate, or leave a closed section out with --exclude. Render an app, and give a copy of a site its --public-url.',
  needs: ['listed'],
  isAboutOnePage: true,
  *find({ pages, startPage: { url, outcome }, audit, otherAddress }): Generator<Fault> {
    const { answered, failed, firstFailed } = pages.countFailures();
    const { isShell, rendered } = outcome?.content ?? {};
    if (firstFailed && failed * 2 > answered)
      yield {
        url,
        message: `${grouped(failed)} of ${count(answered, 'page')} could not be read. ${explain(firstFailed)}`,
      };
    else if (otherAddress) yield { url, message: otherAddress };
    else if (isShell && !rendered && audit?.list === undefined)
      yield { url, message: 'It is the shell of an app, and without a browser none of its pages was seen.' };
  },
};
