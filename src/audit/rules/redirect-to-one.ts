import { append } from '../../core/append.ts';
import type { Page } from '../../core/model.ts';
import { grouped } from '../../core/text.ts';
import { factIn } from '../../extract/fact.ts';
import { LEAST_SHARE_OF_A_VERSION, shareKept, sketch } from '../../extract/facts/sketch.ts';
import { wordsIn } from '../../extract/word-list.ts';
import { decodeSegment } from '../../url/escapes.ts';
import { pathOf } from '../../url/normalise.ts';
import { type Move, movesOf } from '../moves.ts';
import type { Fault, Rule } from '../rule.ts';

const FEWEST_PAGES = 10;

export const redirectToOne: Rule = {
  name: 'redirect-to-one',
  title: 'Many pages that redirect to one',
  titleIfPassed: 'No page takes the redirects of many others',
  severity: 'error',
  means: 'Ten or more different pages of production redirect to one page here that is not like them.',
  matters: 'Google takes each for a missing page, so their rankings are lost.',
  fix: 'Redirect each to the page that replaces it, or answer 410 if none does.',
  needs: ['compare', 'listed'],
  facts: [sketch],
  covers: ['redirect-wrong', 'lost-content', 'lost-markup', 'changed-title', 'temporary-redirect', 'redirect-chain'],
  *find(audited): Generator<Fault> {
    const byTarget = new Map<string, { url: string; text: unknown }[]>();
    for (const move of movesOf(audited)) {
      const { url, page, route, fate, isMinor, profile } = move;
      if (fate !== 'kept' || route.length === 1 || !page?.outcome?.content || isMinor || isLike(move, page)) continue;
      append(byTarget, page.url, {
        url,
        text: profile?.body?.textHash ?? url,
      });
    }
    for (const [target, olds] of byTarget) {
      const message = `Here it is one of ${grouped(olds.length)} different pages that redirect to ${target}`;
      if (new Set(olds.map(({ text }) => text)).size >= FEWEST_PAGES)
        for (const { url } of olds) yield { url, message };
    }
  },
};

/** Where production's text is not known, the words at the end of its path stand for it. */
function isLike(old: Move, { url, outcome }: Page): boolean {
  const kept = shareKept(old.sketch, factIn(outcome?.content, sketch));
  if (kept !== undefined) return kept >= LEAST_SHARE_OF_A_VERSION;
  const wordsOf = (text: string): string[] =>
    wordsIn(
      decodeSegment(text)
        .toLowerCase()
        .replace(/\.\w+$/, ''),
    );
  const named = new Set(wordsOf(`${outcome?.content?.title} ${pathOf(url)}`));
  const last = pathOf(old.url)
    .replace(/\/?(?:\?.*)?$/, '')
    .split('/')
    .at(-1) as string;
  return wordsOf(last).every((word) => named.has(word));
}
