// Reads robots.txt by RFC 9309. Where the RFC leaves a line open, this reads it as Google does.
import { utf16Of } from '../core/text.ts';
import { escapeRawBytes } from './escapes.ts';
import { type PathRule, ruleMatcher } from './patterns.ts';

export interface RobotsRule extends PathRule {
  readonly line: number;
  readonly text: string;
}

/** What robots.txt says to one crawler. */
export interface Robots {
  readonly rules: readonly RobotsRule[];
  readonly crawlDelaySeconds?: number | undefined;
  /** As written: they may be relative. */
  readonly sitemaps: readonly string[];
}

export const PRODUCT_TOKEN = 'sitemapsmith';
/** RFC 9309 section 2.5. */
export const MAX_ROBOTS_BYTES = 500 * 1024;

const KEYS = [
  ['agent', /^user[- ]?agent/i],
  ['allow', /^allow/i],
  ['disallow', /^(?:diss?all?ow|diasllow|disallaw)/i],
  ['sitemap', /^site-?map/i],
  ['delay', /^crawl-?delay/i],
] as const;

/** One character a byte, so that a rule in any encoding matches the URLs that carry those bytes. */
export function robotsText(bytes: Uint8Array): string {
  const utf16 = utf16Of(bytes);
  const plain = utf16 ? new TextEncoder().encode(new TextDecoder(utf16).decode(bytes)) : bytes;
  const text = Array.from(plain.subarray(0, MAX_ROBOTS_BYTES), (byte) => String.fromCharCode(byte)).join('');
  // Half a rule would bar more than the whole one.
  return (plain.length > MAX_ROBOTS_BYTES ? text.slice(0, text.lastIndexOf('\n') + 1) : text).replace(
    /^\xef(?:\xbb\xbf?)?/,
    '',
  );
}

interface RobotsRecord {
  readonly key: (typeof KEYS)[number][0] | undefined;
  readonly value: string;
  readonly line: number;
  readonly text: string;
}

function recordsOf(robots: string): RobotsRecord[] {
  return robots.split(/\r\n?|\n/).map((raw, index) => {
    const text = escapeRawBytes(raw.split('#', 1)[0] as string).trim();
    const [, name = '', rest = ''] = /^([^:]*):(.*)$/.exec(text) ?? /^(\S+)[ \t]+(\S+)$/.exec(text) ?? [];
    return { key: KEYS.find(([, spelling]) => spelling.test(name))?.[0], value: rest.trim(), line: index + 1, text };
  });
}

function agentIn(value: string): string {
  return /^\*(?:\s|$)/.test(value) ? '*' : (/^[a-z_-]*/i.exec(value)?.[0].toLowerCase() as string);
}

/** Every rule for every crawler, in one spelling and order, so that two files can be compared. */
export function ruleLinesOf(text: string): string[] {
  const lines = new Set<string>();
  let agents: string[] = [];
  let hasRules = false;
  for (const { key, value } of recordsOf(text)) {
    if (key === 'agent') agents = [...(hasRules ? [] : agents), agentIn(value)];
    else if (key !== 'allow' && key !== 'disallow') continue;
    hasRules = key !== 'agent';
    // An empty rule frees a named crawler from the rules for all, and says nothing for `*` itself.
    for (const agent of hasRules ? agents : [])
      if (value !== '' || agent !== '*')
        lines.add(
          `${key === 'allow' ? 'Allow' : 'Disallow'}: ${value} (for ${agent === '*' ? 'all crawlers' : agent})`,
        );
  }
  return [...lines].sort();
}

/** robots-parser ends a group at any other record and skips a last group without rules, so groups are told apart here. */
export function readRobots(text: string, token: string = PRODUCT_TOKEN): Robots {
  const groups = new Map<string, { rules: RobotsRule[]; crawlDelaySeconds?: number }>();
  const sitemaps = new Set<string>();
  let agents = new Set<string>();
  let agentsSinceDelay: string[] = [];
  let lastKey = '';
  let hasRules = false;
  for (const { key, value, ...place } of recordsOf(text)) {
    if (key === 'agent') {
      if (hasRules) agents = new Set();
      // A delay is meant for the agents right above it, though it does not end their group.
      if (lastKey !== 'agent') agentsSinceDelay = [];
      hasRules = false;
      const agent = agentIn(value);
      if (agent === '*' || (agent !== '' && agent === token.toLowerCase())) {
        agents.add(agent);
        agentsSinceDelay.push(agent);
        if (!groups.has(agent)) groups.set(agent, { rules: [] });
      }
    } else if (key === 'allow' || key === 'disallow') {
      hasRules = true;
      const rule = { allow: key === 'allow', pattern: value, ...place };
      if (value !== '') for (const agent of agents) groups.get(agent)?.rules.push(rule);
    } else if (key === 'delay' && Number.parseFloat(value) > 0) {
      for (const agent of agentsSinceDelay)
        Object.assign(groups.get(agent) ?? {}, { crawlDelaySeconds: Number.parseFloat(value) });
    } else if (key === 'sitemap' && value !== '') sitemaps.add(value);
    lastKey = key ?? lastKey;
  }
  return { rules: [], ...(groups.get(token.toLowerCase()) ?? groups.get('*')), sitemaps: [...sitemaps] };
}

/** Returns the rule that bars a path with its query, if one does. */
export function barringRule(rules: readonly RobotsRule[]): (path: string) => RobotsRule | undefined {
  const match = ruleMatcher(rules);
  return (path) => {
    const rule = match(path);
    return rule && !rule.allow && path !== '/robots.txt' ? rule : undefined;
  };
}
