import { type PageResource, resources } from '../../extract/facts/resources.ts';
import type { Fault, Rule } from '../rule.ts';

export const brokenResource: Rule = {
  name: 'broken-resource',
  title: 'Missing images, scripts and styles',
  severity: 'error',
  means:
    'An image, share image (og:image), script, stylesheet or preload on the site fails, or is answered by an HTML page.',
  matters: 'Visitors and engines get the page without its picture, its layout or its behaviour.',
  fix: 'Upload the file, or correct its address in the page.',
  fixedOn: 'foundOn',
  needs: ['audit'],
  facts: [resources],
  *find({ mentions, resources: answers }): Generator<Fault> {
    if (!answers?.has('broken', 'page', 'redirect')) return;
    const problemOf = ([kind, url]: PageResource): string | undefined => {
      const end = answers.endOf(url);
      if (end.kind === 'broken') return `${end.it} ${end.says}.`;
      if (end.kind === 'loop') return 'Its redirects have no end.';
      return end.kind === 'page' && kind !== 'data' ? `${end.it} answers with an HTML page.` : undefined;
    };
    for (const [url, { item, foundOn }] of mentions.of(resources, (resource) => problemOf(resource) && resource[1]))
      yield { url, message: `A broken ${item[0] === 'data' ? 'preload' : item[0]}. ${problemOf(item)}`, foundOn };
  },
};
