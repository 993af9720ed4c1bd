import { readList } from '../../src/lists/read-list.ts';

export const S = 'https://shop.test';

/** `$` stands for the site. Each row comes back as its fields, or as its line after a `!`. */
export async function read(text: string | Buffer, chunkBytes = 1 << 16) {
  const rows: string[] = [];
  const warnings: string[] = [];
  async function* bytes() {
    const all = typeof text === 'string' ? Buffer.from(text.replaceAll('$', S)) : text;
    for (let at = 0; at < all.length; at += chunkBytes) yield all.subarray(at, at + chunkBytes);
  }
  for await (const batch of readList(bytes(), {
    onGuess: ({ code, message }) => warnings.push(`${code}: ${message}`),
  })) {
    for (const { line, loc, problem, lastmod, changefreq, priority, mobile, notIndexable } of batch) {
      const fields = [
        loc.replaceAll(S, '$'),
        lastmod,
        changefreq,
        priority,
        mobile,
        notIndexable && `-${notIndexable}`,
      ];
      rows.push(problem ? `!${line}` : fields.filter(Boolean).join(' '));
    }
  }
  return { rows, warnings };
}
