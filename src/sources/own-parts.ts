import { withoutAdded } from '../sitemap/index-file.ts';
import type { ListSource } from './sources.ts';

/** An index's root element comes within this many bytes. */
const HEAD_BYTES = 4096;

/** The source without the sitemaps that `--add-sitemap` put in its index. Their URLs were never ours to list or to lose. */
export function withOwnPartsOnly(source: ListSource): ListSource {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    const held: Uint8Array[] = [];
    let size = 0;
    let isIndex: boolean | undefined;
    for await (const chunk of source.bytes()) {
      held.push(chunk);
      size += chunk.length;
      if (size >= HEAD_BYTES) isIndex ??= Buffer.concat(held, HEAD_BYTES).includes('<sitemapindex');
      if (isIndex === false) yield* held.splice(0);
    }
    const own = withoutAdded(Buffer.concat(held).toString());
    yield* own === undefined ? held : [Buffer.from(own)];
  }
  return { ...source, bytes };
}
