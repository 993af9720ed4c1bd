// `--render auto`: renders the kinds of page that need it, and samples the rest.

import type { Warn } from '../../core/warnings.ts';
import { factIn } from '../../extract/fact.ts';
import { images } from '../../extract/facts/images.ts';
import { news } from '../../extract/facts/news.ts';
import { scripts } from '../../extract/facts/scripts.ts';
import { videos } from '../../extract/facts/videos.ts';
import type { Reading } from '../../extract/page.ts';
import { sectionShapeOf } from '../../url/shape.ts';
import { UrlSet } from '../../url/url-index.ts';
import type { Read } from '../plan.ts';

interface Kind {
  seen: number;
  needsBrowser: boolean;
  /** How many pages were read without the browser. */
  spared: number;
  readonly firstSamples: Promise<unknown>[];
}

const FIRST_SAMPLES = 3;
const THEN_ONE_IN = 40;
const MAX_KINDS = 20_000;

function whatCounts({ links, content }: Reading): string {
  const { robots, canonicals, alternates, refresh } = content;
  return JSON.stringify([
    links.follow.toSorted(),
    links.nofollow.toSorted(),
    robots,
    canonicals,
    alternates,
    refresh,
    [factIn(content, images), factIn(content, videos), factIn(content, news)],
  ]);
}

/** `readPlain` must read the fact `scripts`. */
export function autoReader(readPlain: Read, render: Read, warn: Warn): Read {
  const kinds = new Map<string, Kind>();
  const digests = new UrlSet();
  return async (page, reply, signal) => {
    const plain = await readPlain(page, reply, signal);
    const scriptsHash = factIn(plain.content, scripts);
    if (scriptsHash === undefined) return plain;
    const key = `${sectionShapeOf(page.url)} ${scriptsHash}`;
    const kind = kinds.get(key) ?? { seen: 0, needsBrowser: false, spared: 0, firstSamples: [] };
    if (kinds.size < MAX_KINDS) kinds.set(key, kind);

    async function readBothWays(): Promise<Reading> {
      const rendered = await render(page, reply, signal);
      const differs = whatCounts(rendered) !== whatCounts(plain);
      // A script failed to load, so finding no difference proves nothing.
      if (rendered.content.failedLoad && !differs) {
        kind.needsBrowser = true;
        return rendered;
      }
      if (differs && !kind.needsBrowser && kind.spared > 0) {
        warn(
          'render-late',
          `Scripts change ${page.url}, but pages like it were already read without them. --render always misses none.`,
          { options: { render: 'always' } },
        );
      }
      kind.needsBrowser ||= differs;
      const hasSameWords = rendered.content.fingerprint === `dom:${plain.content.fingerprint}`;
      // If rendering changed nothing, return the plain reading, so that the page compares equal in a run that does not render it.
      if (differs || !hasSameWords || plain.content.hasLoadMore) return rendered;
      const { triesWebSocket } = rendered.content;
      return { ...plain, content: { ...plain.content, rendered: true, triesWebSocket } };
    }

    const place = kind.seen++;
    // A page without words, or with the bytes of another, is likely a shell that scripts fill.
    const isShell = !digests.add(plain.content.digest) || plain.content.textHash === 0;
    if (place < FIRST_SAMPLES) {
      const sample = readBothWays();
      kind.firstSamples.push(
        sample.then(
          () => {},
          () => {
            kind.needsBrowser = true;
          },
        ),
      );
      return sample;
    }
    await Promise.all(kind.firstSamples);
    if (kind.needsBrowser || isShell || plain.content.hasLoadMore || place % THEN_ONE_IN === 0) return readBothWays();
    kind.spared++;
    return plain;
  };
}
