import { count, grouped } from '../../core/text.ts';
import type { Warn } from '../../core/warnings.ts';
import { factIn } from '../../extract/fact.ts';
import { sketch } from '../../extract/facts/sketch.ts';
import { writeAtomically } from '../../files/write-atomically.ts';
import { pathOf } from '../../url/normalise.ts';
import type { Audited } from '../audited.ts';
import { homesOf, movesOf } from '../moves.ts';
import { nameOf, partsOf, type Suggestion, suggestionFile } from './formats.ts';
import { type Candidate, type Described, matchPages } from './match.ts';

/** Writes a likely target for each page of production that is gone or sent to the home page. Returns what to tell the user. */
export function suggestRedirects(audited: Audited, files: readonly string[], warn: Warn): string {
  const lost: Described[] = [];
  const taken = new Set<string>();
  for (const { profile, sketch: sample, route, page, fate } of movesOf(audited)) {
    // A page that is there, but noindex or barred, needs that undone rather than a redirect.
    const isGone = route.length > 1 || !['noindex', 'robots', 'too-large'].includes(page?.reason ?? '');
    if (fate === 'kept' && page) taken.add(page.url);
    else if (isGone) lost.push({ url: route[0] as string, title: profile?.title, sketch: sample });
  }

  const homes = homesOf(audited);
  const candidates: Candidate[] = [];
  const paramsByPath = new Map<string, Set<string>>();
  for (const page of audited.pages.each({ outcomes: true })) {
    const { url, listed } = page;
    const { path, pairs } = partsOf(url);
    for (const pair of pairs) paramsByPath.set(path, (paramsByPath.get(path) ?? new Set<string>()).add(nameOf(pair)));
    const content = page.outcome?.content;
    // As a target, a path that starts with two slashes would name another host.
    if (listed && !homes.has(url) && !pathOf(url).startsWith('//'))
      candidates.push({ url, title: content?.title, sketch: factIn(content, sketch), isTaken: taken.has(url) });
  }

  const matches = matchPages(lost, candidates);
  const suggestions = lost.map(({ url }, i): Suggestion => {
    const { to, confidence } = matches[i] ?? {};
    return { from: pathOf(url), to: to && pathOf(to), confidence, pathParams: paramsByPath.get(partsOf(url).path) };
  });
  for (const file of files) {
    const { lines, problems } = suggestionFile(file, suggestions);
    writeAtomically(file, lines);
    for (const problem of problems) warn('redirects-dropped', problem);
  }
  return `Suggested a redirect for ${grouped(matches.filter(Boolean).length)} of ${count(lost.length, 'lost page')} in ${files.join(', ')}.`;
}
