// What holds for the project as a whole: its layers, and its docs.
import fs from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { referenceFiles } from '../.ci/build/reference.js';
import { RULES } from '../src/audit/rules/index.ts';
import { ALL_OPTIONS } from '../src/options/commands.ts';
import { flagOf } from '../src/options/resolve.ts';
import { PROJECT } from './support/scratch.ts';

/** A file may import from its own layer and from those before it. */
const LAYERS =
  `core url sitemap lists options generator files http extract store sources redirects validate visit history trust crawl
  output audit alerts reports notify schedule commands index cli bin web`.split(/\s+/);
const layerOf = (name: string) =>
  LAYERS.findLast((layer) => name.startsWith(`${layer}/`) || name === `${layer}.ts`) ?? name;
const read = (path: string) => fs.readFileSync(join(PROJECT, path), 'utf8');
const filesIn = (folder: string, ending: string) =>
  fs
    .readdirSync(join(PROJECT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => name.replaceAll('\\', '/'));
const SOURCES = filesIn('src', '.ts').map((name) => ({
  name,
  text: read(`src/${name}`),
  layer: layerOf(name),
}));
const importsIn = (text: string) =>
  Array.from(text.matchAll(/(?:from |import\(|require\()'([^']+)'/g), ([, name]) => name ?? '');
const outside = (pattern: RegExp, ...layers: string[]) =>
  SOURCES.filter(({ text, layer }) => pattern.test(text) && !layers.includes(layer)).map(({ name }) => name);

test('imports go one way', () => {
  const wrong = SOURCES.flatMap(({ name, text, layer }) => {
    const targets = importsIn(text)
      .filter((path) => path.startsWith('.'))
      .map((path) => posix.join(posix.dirname(name), path));
    return targets
      .filter((target) => LAYERS.indexOf(layerOf(target)) > LAYERS.indexOf(layer))
      .map((target) => `${name} → ${target}`);
  });
  expect([wrong, SOURCES.filter(({ layer }) => !LAYERS.includes(layer))]).toEqual([[], []]);
});

test("the engine's context stays in crawl/", () => {
  expect(outside(/\bCrawlContext\b/, 'crawl')).toEqual([]);
});

test('the manual names every warning', () => {
  const codes = Array.from(read('src/core/warnings.ts').matchAll(/\| '([a-z-]+)'/g), ([, code]) => code);
  expect(codes.filter((code) => !read('docs/reference/command.md').includes(`\`${code}\``))).toEqual([]);
});

test('no two exports share a name', () => {
  // index.ts wraps each command under the command's own name, and each browser page is a program of its own.
  const names = SOURCES.filter(({ layer }) => layer !== 'index' && layer !== 'web').flatMap(({ text }) =>
    Array.from(text.matchAll(/^export (?:async )?[\w*]+ (\w+)/gm), ([, name]) => name),
  );
  expect(names.filter((name, i) => names.indexOf(name) !== i)).toEqual([]);
});

test('what the browser runs needs nothing of Node', () => {
  const reached = new Set(SOURCES.filter(({ layer }) => layer === 'web' || layer === 'generator'));
  for (const { name, text } of reached) {
    const code = text.replace(/^(?:import|export) type [^;]+;/gm, '');
    const targets = importsIn(code).map((path) => posix.join(posix.dirname(name), path));
    for (const source of SOURCES) if (targets.includes(source.name)) reached.add(source);
  }
  const needNode = [...reached].filter(({ text }) => /'node:|\bBuffer\b|\bprocess\./.test(text));
  expect([reached.size > 50, needNode.map(({ name }) => name)]).toEqual([true, []]);
});

test('only the store speaks SQL, and only the command prints or exits', () => {
  expect(outside(/better-sqlite3|\.prepare\(/, 'store')).toEqual([]);
  expect(outside(/process\.(?:stdout|stderr|exit)/, 'cli', 'bin')).toEqual([]);
});

test('each audit rule has its file and its test', () => {
  const names = RULES.map(({ name }) => name).sort();
  expect(
    filesIn('src/audit/rules', '.ts')
      .map((name) => name.replace('.ts', ''))
      .filter((name) => name !== 'index')
      .sort(),
  ).toEqual(names);
  expect(
    filesIn('test/audit/rules', '.test.ts')
      .map((name) => name.replace('.test.ts', ''))
      .sort(),
  ).toEqual(names);
});

test('the reference pages are current; "npm run docs" writes them', () => {
  for (const [path, text] of Object.entries(referenceFiles())) expect(read(path), path).toBe(text);
});

function leadsSomewhere(from, link) {
  const [file, anchor] = link.split('#');
  const path = file ? join(dirname(from), file) : from;
  if (!fs.existsSync(join(PROJECT, path))) return false;
  const anchorOf = ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  return !anchor || Array.from(read(path).matchAll(/^#+ (.+)/gm), anchorOf).includes(anchor);
}

test("the docs' links lead somewhere, and their commands use flags that exist", () => {
  const flags = [...Object.keys(ALL_OPTIONS).map(flagOf), '--help', '--version'];
  for (const path of ['README.md', ...filesIn('docs', '.md').map((name) => `docs/${name}`)]) {
    const links = Array.from(read(path).matchAll(/\]\((?!https?:)([^)]+)/g), ([, link]) => link);
    expect(
      links.filter((link) => !leadsSomewhere(path, link)),
      path,
    ).toEqual([]);
    const commands =
      read(path)
        .replaceAll('\\\n', '')
        .match(/\bsitemapsmith [^`'\n]*/g) ?? [];
    expect(
      commands.flatMap((line) => line.match(/--[a-z-]+/g) ?? []).filter((flag) => !flags.includes(flag)),
      path,
    ).toEqual([]);
  }
});
