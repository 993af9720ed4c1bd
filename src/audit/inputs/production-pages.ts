// Picks from a crawl of production what must survive a move: its pages, its documents and its working redirects.

import type { Page, SearchEngine } from '../../core/model.ts';
import { isMinorKind, MINOR_KINDS } from '../../core/outcome.ts';
import { restrictionsOf } from '../../crawl/judge/verdict.ts';
import { factIn } from '../../extract/fact.ts';
import { sketch } from '../../extract/facts/sketch.ts';
import { profileOf } from '../../history/profile.ts';
import type { Pages } from '../../store/pages.ts';
import type { ProductionPage } from '../../store/production-pages.ts';
import { isDocument } from '../../visit/media-type.ts';
import { Redirects } from '../redirects.ts';

export function* productionPagesIn(pages: Pages, root: string, engine: SearchEngine): Generator<ProductionPage> {
  for (const id of [...pages.listedIds(), ...MINOR_KINDS.flatMap((kind) => pages.idsWith(kind))]) {
    const { url, outcome = { kind: 'page', status: 200, responseMs: 0 }, depth, verdict } = pages.byId(id) as Page;
    if (outcome.kind === 'document') {
      yield { url, kind: 'document' };
      continue;
    }
    yield {
      url,
      profile: profileOf(outcome),
      isLinked: depth > 0,
      isMinor: verdict.minor !== undefined || verdict.reason !== null,
      hasSnippet: !restrictionsOf(outcome, { engine, ignoreNoindex: undefined, nowMs: Date.now() }).nosnippet,
      sketch: factIn(outcome.content, sketch),
    };
  }
  for (const page of [...pages.each({ reason: 'not-html' })])
    if (isDocument(page)) yield { url: page.url, kind: 'document' };
  const redirects = new Redirects(pages);
  for (const { url, verdict } of [...pages.each({ reason: 'redirect' })]) {
    const end = pages.byUrl(redirects.routeFrom(url).urls.at(-1) as string);
    const isWorking = end === undefined || end.listed || isMinorKind(end.reason) || isDocument(end);
    if (isWorking && url !== root && !verdict.isAssumed) yield { url, kind: 'redirect' };
  }
}
