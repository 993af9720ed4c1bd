import { needsJavaScript as lacksLinks } from '../../trust/explain.ts';
import type { Fault, Rule } from '../rule.ts';

export const needsJavascript: Rule = {
  name: 'needs-javascript',
  title: 'Links that need JavaScript',
  severity: 'warning',
  means: 'The start page has scripts, but no links until they run.',
  matters: 'Crawlers that do not render find nothing more.',
  fix: 'Send the links in the HTML.',
  needs: ['unrendered'],
  *find({ startPage, startLinks, settings }): Generator<Fault> {
    const isRenderedUnasked = settings.render === undefined && startPage.outcome?.content?.isShell === true;
    if (isRenderedUnasked || lacksLinks(startPage, startLinks))
      yield { url: startPage.url, message: 'It has scripts, and no link to the site.' };
  },
};
