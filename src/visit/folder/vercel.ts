// Turns vercel.json into a host's rules, by way of Vercel's own library.

import { existsSync } from 'node:fs';
import vercel from '@vercel/routing-utils';
import type { Warn } from '../../core/warnings.ts';
import { parseVercelConfig } from '../../redirects/config-files.ts';
import { RegExpPattern } from './regexp-pattern.ts';
import { RuleIndex } from './rule-index.ts';
import { RuleReader } from './rule-reader.ts';
import { HAS_CONDITIONS, type HeaderRule, type HostRoute, type HostRules, PROXIES, rulesFrom } from './rules.ts';

const FILE = 'vercel.json';

type Config = Parameters<typeof vercel.getTransformedRoutes>[0];
type VercelRoute = Extract<
  NonNullable<ReturnType<typeof vercel.getTransformedRoutes>['routes']>[number],
  { src: string }
>;

/** `base` is the path under which the folder is served, without its final slash. */
export async function readVercelConfig(base: string, warn: Warn): Promise<HostRules & { hasCleanUrls: boolean }> {
  const text = existsSync(FILE) ? new RuleReader().readConfig(FILE) : '{}';
  const { cleanUrls, trailingSlash, ...lists } = parseVercelConfig(text, FILE);
  // The library is given one rule at a time, so that a rule that it refuses can be named by its line.
  const typed = (['redirects', 'headers', 'rewrites'] as const).flatMap((key) =>
    lists[key].map(({ line, fields }) => ({ line, key, fields })),
  );
  const rules = [
    ...routesOf({ cleanUrls, trailingSlash }).flatMap((route) => (route.status ? routeOf(route) : [])),
    ...rulesFrom(FILE, typed, ({ key, fields }) => ruleOf(routesOf({ [key]: [withoutBase(fields, base)] })[0]), warn),
  ];
  return {
    hasCleanUrls: cleanUrls === true,
    routes: new RuleIndex(rules.filter((rule) => 'target' in rule)),
    headers: new RuleIndex(rules.filter((rule) => 'headers' in rule)),
    hidden: [],
  };
}

/** Takes the base path off a rule's addresses, so that they start at the folder's top. */
function withoutBase(rule: object, base: string): object {
  const entries = Object.entries(rule).map(([key, value]) => {
    const hasBase = (key === 'source' || key === 'destination') && `${value}/`.startsWith(`${base}/`);
    return [key, hasBase ? `${value}`.slice(base.length) || '/' : value];
  });
  return Object.fromEntries(entries);
}

function routesOf(config: Config): VercelRoute[] {
  try {
    return (vercel.getTransformedRoutes(config).routes ?? []).filter(
      (route): route is VercelRoute => !('handle' in route),
    );
  } catch {
    return [];
  }
}

function ruleOf(route: VercelRoute | undefined): HostRoute | HeaderRule | string {
  if (!route) return 'Vercel would refuse it';
  if (route.has?.length || route.missing?.length) return HAS_CONDITIONS;
  if (route.dest !== undefined && !/^\/(?!\/)/.test(route.dest)) return PROXIES;
  if (!route.continue) return routeOf(route);
  const headers = Object.entries(route.headers ?? {}).map(([name, value]): [string, string] => [
    name.toLowerCase(),
    value,
  ]);
  return { pattern: new RegExpPattern(route.src), headers };
}

function routeOf({ src, status = 200, headers, dest = headers?.Location ?? '' }: VercelRoute): HostRoute {
  return { pattern: new RegExpPattern(src), target: dest, joinsSlashes: false, status, isForced: status !== 200 };
}
