// Turns vercel.json into a host's rules, by way of Vercel's own library.

import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import vercel from '@vercel/routing-utils';
import type { Warn } from '../../core/warnings.ts';
import { type ConfigRule, parseVercelConfig } from '../../redirects/config-files.ts';
import { htmlPathsIn } from './files.ts';
import type { Build } from './hosts.ts';
import { RegExpPattern } from './regexp-pattern.ts';
import { RuleIndex } from './rule-index.ts';
import { RuleReader } from './rule-reader.ts';
import {
  CALLS_FUNCTION,
  conditionalRoute,
  HAS_CONDITIONS,
  type HeaderRule,
  type HostRoute,
  type HostRules,
  PROXIES,
  rulesFrom,
  type SkippedRoute,
} from './rules.ts';
import { SplatPattern } from './splat-pattern.ts';
import { bulkSourcesIn, skimProgram } from './vercel-skipped.ts';

const FILE = 'vercel.json';
const REFUSED = 'Vercel would refuse it';
const IS_A_ROUTE = 'it is one of the "routes" (write it under "redirects", "rewrites" or "headers")';
const FUNCTION = /^\/api(?:[/?]|$)/;

type Config = Parameters<typeof vercel.getTransformedRoutes>[0];
type VercelRoute = Extract<
  NonNullable<ReturnType<typeof vercel.getTransformedRoutes>['routes']>[number],
  { src: string }
>;

type Fields = ConfigRule['fields'];

interface VercelRules extends HostRules {
  /** Which way the HTML files are named once they are deployed. */
  readonly naming: 'plain' | 'cleanUrls' | 'next';
}

const isText = (value: unknown): value is string => typeof value === 'string';
const isStatus = (value: unknown, lowest: number, highest: number): boolean =>
  value === undefined || (typeof value === 'number' && value >= lowest && value <= highest);

/** Vercel checks the types of a rule's fields before its library sees them. These are the tests that differ between the lists. */
const HAS_RIGHT_TYPES = {
  redirects: ({ destination, statusCode, permanent = true }: Fields) =>
    isText(destination) && isStatus(statusCode, 301, 308) && typeof permanent === 'boolean',
  headers: ({ headers }: Fields) =>
    Array.isArray(headers) && headers.every((header) => isText(header?.key) && isText(header.value)),
  rewrites: ({ destination, statusCode }: Fields) =>
    (isText(destination) || 'service' in Object(destination)) && isStatus(statusCode, 200, 599),
};

export async function readVercelConfig({ top, base: { pathname } }: Build, warn: Warn): Promise<VercelRules> {
  const base = pathname.slice(0, -1);
  const reader = new RuleReader();
  const config = parseVercelConfig(existsSync(FILE) ? reader.readConfig(FILE) : '{}', FILE);
  const program = skimProgram(reader, warn);
  const { cleanUrls = program.cleanUrls, trailingSlash = program.trailingSlash } = config;
  const isNext = !config.rulesOutNext && isFolder(join(top, '_next/static'));
  // A site may keep pages under /api, such as the reference of a library.
  const hasApiPages = isFolder(join(top, 'api')) && !htmlPathsIn(join(top, 'api')).next().done;

  // The library is given one rule at a time, so that a rule that it refuses can be named by its line.
  const typed = (['routes', 'redirects', 'headers', 'rewrites'] as const).flatMap((key) =>
    config[key].flatMap(({ line, fields }) => (key === 'routes' && 'handle' in fields ? [] : { line, key, fields })),
  );
  const read = ({ key, fields }: (typeof typed)[number]): HostRoute | SkippedRoute | HeaderRule | string => {
    const { source, has = [], missing = [] } = fields;
    const hasRightTypes =
      key === 'routes' || (isText(source) && [has, missing].every(Array.isArray) && HAS_RIGHT_TYPES[key](fields));
    const [route] = hasRightTypes ? routesOf({ [key]: [withoutBase(fields, base)] }) : [];
    if (!route) return REFUSED;
    return key === 'routes' ? skippedRouteOf(route) : ruleOf(route, hasApiPages);
  };
  const rules = [
    ...(await bulkSourcesIn(config.bulkRedirectsPath, reader, warn)).map((source) => ({
      pattern: new SplatPattern(pathWithoutBase(source, base), true),
      why: 'it is a bulk redirect',
      isFinal: false,
    })),
    ...program.paths
      .flatMap((source) => routesOf({ rewrites: [{ source: pathWithoutBase(source, base), destination: '/' }] }))
      .map(({ src }) => ({ pattern: new RegExpPattern(src), why: 'it is in a program', isFinal: false })),
    ...routesOf({ cleanUrls, trailingSlash }).flatMap((route) => (route.status ? routeOf(route) : [])),
    ...rulesFrom(FILE, typed, read, warn),
  ];
  return {
    naming: isNext ? 'next' : cleanUrls ? 'cleanUrls' : 'plain',
    routes: new RuleIndex(rules.filter((rule): rule is HostRoute | SkippedRoute => !('headers' in rule))),
    headers: new RuleIndex(rules.filter((rule) => 'headers' in rule)),
    hidden: [],
  };
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** `base` is the path under which the folder is served, without its final slash. */
function pathWithoutBase(path: string, base: string): string {
  return `${path}/`.startsWith(`${base}/`) ? path.slice(base.length) || '/' : path;
}

/** Takes the base path off a rule's addresses, so that they start at the folder's top. */
function withoutBase(rule: Fields, base: string): object {
  const entries = Object.entries(rule).map(([key, value]) => {
    const isAddress = ['source', 'destination', 'src'].includes(key) && isText(value);
    return [key, isAddress ? pathWithoutBase(value.replace(/^\^/, ''), base) : value];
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

const hasConditions = ({ has, missing }: VercelRoute): boolean => Boolean(has?.length || missing?.length);

/** A route that only sets headers, or gives an error page, makes no link work. */
function skippedRouteOf(route: VercelRoute): SkippedRoute | string {
  const { src, dest, destination, status = 200 } = route;
  if (!isStatus(status, 200, 399) || (!dest && !destination && status === 200)) return IS_A_ROUTE;
  const pattern = new RegExpPattern(src);
  return hasConditions(route) ? conditionalRoute(pattern) : { pattern, why: IS_A_ROUTE, isFinal: false };
}

function ruleOf(route: VercelRoute, hasApiPages: boolean): HostRoute | SkippedRoute | HeaderRule | string {
  const { src, dest, destination } = route;
  const pattern = new RegExpPattern(src);
  if (hasConditions(route)) return route.continue ? HAS_CONDITIONS : conditionalRoute(pattern);
  if (dest !== undefined && !/^\/(?!\/)/.test(dest)) return { pattern, why: PROXIES, isFinal: true };
  if (destination || (!hasApiPages && FUNCTION.test(dest ?? '')))
    return { pattern, why: CALLS_FUNCTION, isFinal: true };
  if (!route.continue) return routeOf(route);
  const headers = Object.entries(route.headers ?? {}).map(([name, value]): [string, string] => [
    name.toLowerCase(),
    value,
  ]);
  return { pattern, headers };
}

function routeOf({ src, status = 200, check, headers, dest = headers?.Location ?? '' }: VercelRoute): HostRoute {
  return { pattern: new RegExpPattern(src), target: dest, joinsSlashes: false, status, isForced: !check };
}
