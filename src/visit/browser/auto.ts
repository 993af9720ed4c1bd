// `--render auto`: renders the kinds of page that need it, and samples the rest.
import { hash } from 'node:crypto';
import { decodeHtml } from '../../extract/charset.ts';
import type { PageBody, Reading } from '../../extract/page.ts';
import { scan, vocabularyOf } from '../../extract/scanner.ts';
import { Source } from '../../extract/source.ts';
import type { Warn } from '../../model.ts';
import { shapeOf } from '../../url/shape.ts';
import { UrlSet } from '../../url/url-index.ts';
import type { Read } from '../plan.ts';

interface Kind {
  seen: number;
  needsBrowser: boolean;
  /** Pages that were read without it. */
  spared: number;
  readonly firstSamples: Promise<unknown>[];
}

const SCRIPT = vocabularyOf(new Map([['script', 1]]));
const FIRST_SAMPLES = 3;
const THEN_ONE_IN = 40;
const MAX_KINDS = 20_000;

/** A hash of the page's scripts, without the strings and numbers that differ from page to page. Nothing when it runs none. */
function scriptsOf({ bytes, contentType }: PageBody): string | undefined {
  const source = new Source(decodeHtml(bytes, contentType).utf8);
  const html = source.latin1;
  const scripts = new Set<string>();
  let isCode = false;
  scan(source, SCRIPT, {
    open(tag) {
      const handler = tag.attribute('onload') ?? tag.attribute('onerror');
      if (handler) scripts.add(handler);
      if (tag.name !== 'script') return 'markup';
      const src = tag.attribute('src') ?? '';
      isCode = !/json|template/i.test(tag.attribute('type') ?? '');
      if (isCode) scripts.add(src.slice(src.lastIndexOf('/') + 1));
      return 'raw';
    },
    raw(_tag, start, end) {
      if (isCode)
        scripts.add(
          html
            .slice(start, Math.min(end, start + 2000))
            .replace(/"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\d+/g, '')
            .slice(0, 300),
        );
    },
    close() {},
    text() {},
  });
  return scripts.size > 0 ? hash('sha1', [...scripts].join('\n')) : undefined;
}

/** Slugs differ as numbers do, so only the first folder, the depth and the names in the query are kept. */
function urlKindOf(url: string): string {
  const [path = '', query = ''] = shapeOf(url).split('?', 2);
  const segments = path.split('/');
  return `${segments.length > 2 ? segments[1] : ''} ${segments.length} ${query}`;
}

function whatCounts({ links, content }: Reading): string {
  const { robots, canonicals, alternates, refresh, images, videos, news } = content;
  return JSON.stringify([
    links.follow.toSorted(),
    links.nofollow.toSorted(),
    robots,
    canonicals,
    alternates,
    refresh,
    images,
    videos,
    news,
  ]);
}

export function autoReader(readPlain: Read, render: Read, warn: Warn): Read {
  const kinds = new Map<string, Kind>();
  const digests = new UrlSet();
  return async (page, reply, signal) => {
    const plain = await readPlain(page, reply, signal);
    const scripts = scriptsOf(page);
    if (scripts === undefined) return plain;
    const key = `${urlKindOf(page.url)} ${scripts}`;
    const kind = kinds.get(key) ?? { seen: 0, needsBrowser: false, spared: 0, firstSamples: [] };
    if (kinds.size < MAX_KINDS) kinds.set(key, kind);

    async function readBothWays(): Promise<Reading> {
      const rendered = await render(page, reply, signal);
      const differs = whatCounts(rendered) !== whatCounts(plain);
      if (differs && !kind.needsBrowser && kind.spared > 0) {
        warn(
          'render-late',
          `Scripts change ${page.url}, but pages like it were already read without them. --render always misses none.`,
        );
      }
      kind.needsBrowser ||= differs;
      const hasSameWords = rendered.content.fingerprint === `dom:${plain.content.fingerprint}`;
      // Where rendering changed nothing, the plain reading keeps this page comparable with those that are spared.
      return differs || !hasSameWords ? rendered : { ...plain, content: { ...plain.content, rendered: true } };
    }

    const place = kind.seen++;
    // A page without words, or with the bytes of another, is likely a shell that scripts fill.
    const isShell = !digests.add(plain.content.digest) || plain.content.gist === 0;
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
    if (kind.needsBrowser || isShell || place % THEN_ONE_IN === 0) return readBothWays();
    kind.spared++;
    return plain;
  };
}
