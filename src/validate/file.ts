// Checks one sitemap file as it streams by.
import { SitemapsmithError } from '../core/errors.ts';
import { count, grouped, quote } from '../core/text.ts';
import { decodeText, hasBadBytes } from '../lists/decode.ts';
import { splitLines } from '../lists/lines.ts';
import { peek } from '../lists/read-list.ts';
import type { Row } from '../lists/row.ts';
import { ITEM_NAMES, rowOfItem } from '../lists/xml-rows.ts';
import { readDate } from '../sitemap/dates.ts';
import { fileLimits, MAX_BYTES, MAX_NEWS, MAX_URLS, NAMESPACES, SITEMAP_NAMESPACE } from '../sitemap/protocol.ts';
import { readXml, type XmlElement } from '../sitemap/xml-reader.ts';
import { checkEntry, type EntryRules } from './entry.ts';
import type { Flag } from './findings.ts';
import { checkLoc } from './values.ts';

interface FileRules extends EntryRules {
  readonly flag: Flag;
  readonly encoding: string | undefined;
  /** Called for each valid `loc` whose bytes could be read. */
  readonly onLoc: (url: URL, line: number, isPart: boolean, row: () => Row) => void;
}

export interface FileFacts {
  kind: 'urls' | 'index' | 'other';
  entries: number;
  /** False when a fault ended the reading early. */
  isWhole: boolean;
}

/** An oversized file is read this far, so that its other faults are found too. */
const READ_AT_MOST_BYTES = 2 * MAX_BYTES;

class TooLarge extends Error {}

export async function checkFile(bytes: AsyncIterable<Uint8Array>, rules: FileRules): Promise<FileFacts> {
  const { flag } = rules;
  const facts: FileFacts = { kind: 'other', entries: 0, isWhole: false };
  const meter = { bytes: 0, notUtf8Line: 0 };
  let isXml = false;
  try {
    const { start, chunks } = await peek(decodeText(metered(bytes, meter), rules.encoding));
    isXml = start.startsWith('<');
    const other = whyNoSitemap(start);
    if (other) {
      await chunks.next().then(() => chunks.return(undefined));
      flag(other[0], 1, other[1], other[2]);
      return facts;
    }
    await (isXml ? checkXml : checkText)(chunks, facts, rules);
  } catch (error) {
    const isUnreadable = error instanceof SitemapsmithError && error.code === 'unreadable-list';
    if (isUnreadable)
      flag('not-xml', 1, 'This is neither XML nor a list of URLs', 'Give the sitemap itself, plain or gzipped');
    else if (!(error instanceof TooLarge)) throw error;
  }

  const limit = fileLimits(rules.isForBaidu ? 'baidu' : undefined).bytes;
  const split = 'Split it into parts under an index; "sitemapsmith build" does that';
  if (meter.bytes > limit) flag('too-large', 1, `The file has over ${count(limit, 'byte')} uncompressed`, split);
  if (facts.entries > MAX_URLS)
    flag(
      'too-many-urls',
      1,
      `The file has ${grouped(facts.entries)} entries, and the limit is ${grouped(MAX_URLS)}`,
      split,
    );
  if (facts.entries === 0 && facts.isWhole)
    flag('empty', 1, 'The file has no entries', 'List at least one URL, or remove the file');
  // Baidu also takes text files in GBK.
  if (meter.notUtf8Line > 0 && (isXml || !rules.isForBaidu))
    flag('malformed', meter.notUtf8Line, 'The file is not in UTF-8', 'Save it as UTF-8');
  return facts;
}

async function* metered(
  bytes: AsyncIterable<Uint8Array>,
  meter: { bytes: number; notUtf8Line: number },
): AsyncGenerator<Uint8Array> {
  const strict = new TextDecoder('utf-8', { fatal: true });
  let line = 1;
  for await (const chunk of bytes) {
    try {
      if (meter.bytes === 0 && chunk.subarray(0, 2).includes(0)) meter.notUtf8Line = 1;
      if (meter.notUtf8Line === 0) strict.decode(chunk, { stream: true });
    } catch {
      const sound = new TextDecoder()
        .decode(chunk)
        .replace(/^\ufffd{1,3}/, '')
        .split('\ufffd', 1)[0] as string;
      meter.notUtf8Line = meter.bytes === 0 && (chunk[0] as number) >= 0xfe ? 1 : line + sound.split('\n').length - 1;
    }
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) line++;
    meter.bytes += chunk.length;
    if (meter.bytes > READ_AT_MOST_BYTES) throw new TooLarge();
    yield chunk;
  }
}

function whyNoSitemap(
  start: string,
): readonly [rule: 'not-xml' | 'malformed' | 'empty', fault: string, fix: string] | undefined {
  if (start === '') return ['empty', 'The file is empty', 'Write or upload it again'];
  if (/^(?:<\?xml[^>]*>|<!--[^>]*>|\s)*<(?:!doctype\s+html|html|head|body|script|meta|title|div|h1)\b/i.test(start)) {
    return [
      'not-xml',
      'This is an HTML page, not a sitemap',
      'Check that the server sends the file itself, and not an error, sign-in or app page',
    ];
  }
  if (start.search(/<\?xml\s/) > 0)
    return [
      'malformed',
      `${quote(start.split('\n', 1)[0])} comes before the XML declaration`,
      'Remove what the server prints first',
    ];
  if (start.startsWith('<') || /^\s*https?:\/\//im.test(start)) return undefined;
  return [
    'not-xml',
    `The file starts with ${quote(start.split('\n', 1)[0])}, which is neither XML nor a URL`,
    'Give an XML sitemap, a feed, or one URL a line',
  ];
}

async function checkText(chunks: AsyncIterable<string>, facts: FileFacts, { flag, onLoc }: FileRules): Promise<void> {
  facts.kind = 'urls';
  for await (const { first, lines } of splitLines(chunks)) {
    for (const [i, text] of lines.entries()) {
      if (text.trim() === '') continue;
      facts.entries++;
      const url = checkLoc(text.trim(), first + i, flag);
      if (url && !hasBadBytes(text)) onLoc(url, first + i, false, () => ({ line: first + i, loc: text.trim() }));
    }
  }
  facts.isWhole = true;
}

async function checkXml(chunks: AsyncIterable<string>, facts: FileFacts, rules: FileRules): Promise<void> {
  const { flag } = rules;
  let root: XmlElement | undefined;
  let articles = 0;
  for await (const events of readXml(chunks)) {
    for (const event of events) {
      if (event.type === 'fault') {
        flag('malformed', event.line, `Not well-formed: ${event.fault}`, event.fix);
        if (event.fatal) return;
      } else if (event.type === 'root') {
        root = event.element;
        if (!checkRoot(root, event.encoding, rules)) return;
        facts.kind = root.local === 'sitemapindex' ? 'index' : 'urls';
      } else if (root && checkItem(event.element, root, rules)) {
        facts.entries++;
        if (event.element.children.some(({ uri }) => uri === NAMESPACES.news) && ++articles === MAX_NEWS + 1) {
          flag(
            'extension-invalid',
            event.element.line,
            'The file has too many news articles',
            `Keep at most ${grouped(MAX_NEWS)} in one file`,
          );
        }
      }
    }
  }
  if (root?.text && !isFeed(root))
    flag(
      'structure',
      root.line,
      `<${root.name}> holds the stray text ${quote(root.text.trim())}`,
      'Remove what the server prints between the entries',
    );
  facts.isWhole = true;
}

function isFeed({ local }: XmlElement): boolean {
  return local !== 'urlset' && local !== 'sitemapindex';
}

function checkRoot(root: XmlElement, encoding: string | undefined, { flag, isForBaidu }: FileRules): boolean {
  if (encoding && !/^utf-?8$/i.test(encoding))
    flag('malformed', 1, `The file declares the encoding ${quote(encoding)}`, 'Save it as UTF-8');
  if (!ITEM_NAMES.has(root.local)) {
    flag(
      'structure',
      root.line,
      `The root element is <${root.name}>`,
      'A sitemap starts with <urlset> or <sitemapindex>, a feed with <rss> or <feed>',
    );
    return false;
  }
  // Baidu's own example has no namespace.
  if (!isFeed(root) && root.uri !== SITEMAP_NAMESPACE && !(isForBaidu && root.uri === '')) {
    flag(
      'namespace',
      root.line,
      `<${root.name}> has ${root.uri ? `the namespace ${quote(root.uri)}` : 'no namespace'}`,
      `Write xmlns="${SITEMAP_NAMESPACE}", with http and no final slash`,
    );
  }
  return true;
}

/** False for an element that is no entry. */
function checkItem(item: XmlElement, root: XmlElement, rules: FileRules): boolean {
  const { flag } = rules;
  const expected = ITEM_NAMES.get(root.local);
  if (item.local !== expected) {
    if (!isFeed(root) && item.uri === root.uri)
      flag('structure', item.line, `<${item.name}> does not belong in <${root.name}>`, `Use only <${expected}> there`);
    return false;
  }
  let loc: { text: string; line: number } | undefined;
  if (isFeed(root)) {
    const { loc: text, lastmod } = rowOfItem(item);
    loc = { text, line: item.line };
    if (lastmod && typeof readDate(lastmod) === 'string')
      flag(
        'lastmod-invalid',
        item.line,
        `${quote(lastmod)} is not a date`,
        'Write it by RFC 822 in RSS, and by RFC 3339 in Atom',
      );
  } else {
    if (item.uri !== root.uri)
      flag(
        'namespace',
        item.line,
        `<${item.name}> is in another namespace than <${root.name}>`,
        'Remove its own xmlns',
      );
    loc = checkEntry(item, rules, flag);
  }
  const url = loc && checkLoc(loc.text.trim(), loc.line, flag);
  if (loc && url && !hasBadBytes(loc.text)) rules.onLoc(url, loc.line, item.local === 'sitemap', () => rowOfItem(item));
  return true;
}
