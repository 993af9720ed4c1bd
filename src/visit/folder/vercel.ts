// Turns vercel.json into a host's rules, by way of Vercel's own library.

import { existsSync } from 'node:fs';
import vercel from '@vercel/routing-utils';
import type { Warn } from '../../core/warnings.ts';
import { readText } from '../../files/read.ts';
import { parseVercelConfig } from '../../redirects/config-files.ts';
import { HAS_CONDITIONS, type HeaderRule, type HostRoute, type HostRules, PROXIES, rulesFrom } from './rules.ts';

const FILE = 'vercel.json';

type Config = Parameters<typeof vercel.getTransformedRoutes>[0];
type VercelRoute = Extract<
  NonNullable<ReturnType<typeof vercel.getTransformedRoutes>['routes']>[number],
  { src: string }
>;

/** `base` is the path under which the folder is served, without its final slash. */
export async function readVercelConfig(base: string, warn: Warn): Promise<HostRules & { hasCleanUrls: boolean }> {
  const text = existsSync(FILE) ? readText(FILE, FILE) : '{}';
  const { cleanUrls, trailingSlash, ...lists } = parseVercelConfig(text, FILE);
  // The library is given one rule at a time, so that a rule that it refuses can be named by its line.
  const typed = (['redirects', 'headers', 'rewrites'] as const).flatMap((key) =>
    lists[key].map(({ line, fields }) => ({ line, config: { [key]: [withoutBase(fields, base)] } })),
  );
  const rules = [
    ...routesOf({ cleanUrls, trailingSlash }).flatMap((route) => (route.status ? routeOf(route) : [])),
    ...rulesFrom(FILE, typed, ({ config }) => ruleOf(routesOf(config)[0]), warn),
  ];
  return {
    hasCleanUrls: cleanUrls === true,
    routes: rules.filter((rule) => 'targetOf' in rule),
    headers: rules.filter((rule) => 'matches' in rule),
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
  const source = new RegExp(route.src);
  const headers = Object.entries(route.headers ?? {}).map(([name, value]): [string, string] => [
    name.toLowerCase(),
    value,
  ]);
  return { matches: (path) => source.test(path), headers };
}

function routeOf({ src, status = 200, headers, dest = headers?.Location ?? '' }: VercelRoute): HostRoute {
  const source = new RegExp(src);
  return {
    status,
    isForced: status !== 200,
    targetOf(path) {
      const values = source.exec(path);
      return values ? dest.replace(/\$(\d+)/g, (_, n) => values[n] ?? '') : undefined;
    },
  };
}
