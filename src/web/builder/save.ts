import { Zip, ZipDeflate } from 'fflate';
import type { SitemapFile } from '../../sitemap/chunker.ts';
import { download } from '../shared/dom.ts';
import type { OnProgress } from './bytes.ts';
import { slices } from './slices.ts';

export function saveFile({ name, content }: SitemapFile): void {
  download(name, new Blob([content], { type: 'application/xml' }));
}

export async function saveZip(files: readonly SitemapFile[], onProgress: OnProgress): Promise<void> {
  const pieces: BlobPart[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece as Uint8Array<ArrayBuffer>);
  });
  for (const [index, { name, content }] of files.entries()) {
    onProgress(index / files.length);
    const member = new ZipDeflate(name);
    zip.add(member);
    for await (const slice of slices(content)) member.push(slice);
    member.push(new Uint8Array(), true);
  }
  zip.end();
  download('sitemaps.zip', new Blob(pieces, { type: 'application/zip' }));
}
