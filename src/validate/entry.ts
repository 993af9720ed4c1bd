import { quote } from '../core/text.ts';
import { NAMESPACES } from '../sitemap/protocol.ts';
import type { XmlElement } from '../sitemap/xml-reader.ts';
import { checkExtensions } from './extensions.ts';
import type { Flag } from './findings.ts';
import { checkChangefreq, checkLastmod, checkPriority } from './values.ts';

const ORDER = ['loc', 'lastmod', 'changefreq', 'priority'];

export interface EntryRules {
  readonly nowMs: number;
  /** Baidu's own example puts its tag right after `loc`. */
  readonly isForBaidu: boolean;
}

/** Checks a `url` or an index's `sitemap`, but for its `loc`, which it returns. */
export function checkEntry(entry: XmlElement, { nowMs, isForBaidu }: EntryRules, flag: Flag): XmlElement | undefined {
  const order = entry.local === 'url' ? ORDER : ORDER.slice(0, 2);
  const own = new Map<string, XmlElement>();
  const extensions: XmlElement[] = [];
  let reached = 0;
  for (const child of entry.children) {
    const { name, local, line } = child;
    if (child.uri !== entry.uri) {
      extensions.push(child);
      if (!(isForBaidu && child.uri === NAMESPACES.mobile)) reached = order.length;
      continue;
    }
    const place = order.indexOf(local);
    if (place < 0)
      flag(
        'structure',
        line,
        `<${name}> does not belong in <${entry.name}>`,
        `Use only ${order.join(', ')} and extensions with their namespaces`,
      );
    else if (own.has(local) || child.children.length > 0)
      flag('structure', line, `<${name}> is repeated or holds other elements`, 'Write it once, with text alone');
    else if (place < reached)
      flag(
        'element-order',
        line,
        `<${name}> comes too late`,
        `The schema's order is ${order.join(', ')}, then extensions`,
      );
    if (place >= 0 && !own.has(local)) own.set(local, child);
    reached = Math.max(reached, place);
  }

  const [loc, lastmod, changefreq, priority] = order.map((local) => own.get(local));
  if (!loc) flag('structure', entry.line, `<${entry.name}> has no <loc>`, 'Put the URL in a <loc> element');
  else if (entry.text.trim() !== '')
    flag('structure', entry.line, `<${entry.name}> holds the stray text ${quote(entry.text.trim())}`, 'Remove it');
  if (lastmod) checkLastmod(lastmod.text.trim(), lastmod.line, nowMs, flag);
  if (changefreq) checkChangefreq(changefreq.text.trim(), changefreq.line, flag);
  if (priority) checkPriority(priority.text.trim(), priority.line, flag);
  checkExtensions(extensions, loc?.text.trim() ?? '', flag);
  return loc;
}
