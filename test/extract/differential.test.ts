// Holds the pruned tree to cheerio's default parser, which follows the HTML standard.
import fs from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageReader } from '../../src/extract/page.ts';
import { normalise, parseHttpUrl } from '../../src/url/normalise.ts';
import { PROJECT } from '../support/scratch.ts';

const PAGE = 'https://shop.test/dir/page';
const read = await pageReader({
  site: { crawled: 'https://shop.test/', public: 'https://shop.test/', stripParams: [] },
  facts: [],
});

function ours(html: string) {
  const { content, links } = read({ url: PAGE, bytes: Buffer.from(html), contentType: 'text/html; charset=utf-8' });
  return {
    links: [...links.follow, ...links.nofollow].sort(),
    canonicals: content.canonicals ?? [],
    robots: content.robots ?? [],
    title: content.title,
  };
}

function reference(html: string) {
  const $ = load(html, { scriptingEnabled: false });
  const base = URL.parse($('base[href]').attr('href') ?? '', PAGE)?.href ?? PAGE;
  const resolve = (selector: string, name: string) =>
    $(selector)
      .toArray()
      .flatMap(({ attribs }) => parseHttpUrl(attribs[name] ?? '', base) ?? [])
      .map((url) => normalise(url));
  const links = [
    ...resolve('a[href], area[href], link[rel=canonical][href], link[hreflang][href]', 'href'),
    ...resolve('iframe[src]', 'src'),
  ];
  return {
    links: [...new Set(links)].filter((url) => url.startsWith('https://shop.test/')).sort(),
    canonicals: [...new Set(resolve('head > link[rel=canonical][href]', 'href'))],
    robots: $('meta[name=robots][content]')
      .toArray()
      .map(({ attribs }) => attribs.content),
    title: $('title:not(svg *, math *)').first().text().replace(/\s+/g, ' ').trim() || undefined,
  };
}

const WHOLE = [
  ...[
    '<a href="/a">',
    "<A HREF='b c#d'>",
    '<a href=../e?x=1&amp;y=2&copy=3>',
    '<a title="a>b" href = "/é" href="/second">',
    '<a/href=/f/>',
    '<a href="/g&#35;h">',
    '<a href="/i #j">',
    '<a href="#k">',
    '<a href="/i ">',
    '<a href="/i&#32;#j">',
    '<a href="/i&Tab;#j">',
    '<a href="/g&#36;h">',
    '<a href="/a" rel=nofollow>',
    '<a href="https://shop.test/o">',
    '<a href="https://shop.test.example/o">',
    '<a href="https://%73hop.test/p">',
  ],
  ...[
    '<area href="\n/l\t">',
    '<iframe src="m">',
    '</iframe>',
    '<base href="/base/">',
    '<link rel="canonical" href="/n">',
    '<meta name="robots" content="noindex">',
  ],
  ...[
    '<html>',
    '<head>',
    '</head>',
    '<body>',
    '<div>',
    '</div>',
    '<p>',
    '</a>',
    '<img src=x>',
    '<table>',
    '<b>',
    '</b>',
    '<!doctype html>',
  ],
  ...[
    '<script>',
    '<script/>',
    '</script>',
    '</SCRIPT >',
    '</scripts>',
    '<style>',
    '</style>',
    '<title>',
    '</title>',
    '<textarea>',
    '</textarea>',
    '<xmp>',
    '</xmp>',
    '<noframes>',
    '</noframes>',
    '<noembed>',
  ],
  ...[
    '<svg>',
    '<svg/>',
    '</svg>',
    '<math>',
    '</math>',
    '<mi>',
    '</mi>',
    '<foreignObject>',
    '</foreignObject>',
    '<desc>',
    '<path/>',
    '<style/>',
    '<title/>',
  ],
];
const SCRAPS = [
  '<!--',
  '-->',
  '--!>',
  '<!-->',
  '<!--->',
  '<![CDATA[',
  ']]>',
  '<?x',
  '</',
  '</>',
  '<',
  '>',
  '"',
  "'",
  '=',
  ' ',
  '\n',
  'text',
  '&lt;',
  '<a href="',
  '-',
];

test('on tag soup', () => {
  const soup = fc.array(fc.oneof({ arbitrary: fc.constantFrom(...WHOLE), weight: 2 }, fc.constantFrom(...SCRAPS)), {
    maxLength: 25,
    size: 'max',
  });
  // A table moves misplaced elements ahead of itself, which changes their order and nothing else.
  const isReordered = (html: string) => /<table>.*<(?:title|base)/s.test(html);
  const pages = soup.map((parts) => parts.join('')).filter((html) => !isReordered(html));
  fc.assert(
    fc.property(pages, (html) => void expect(ours(html)).toEqual(reference(html))),
    { seed: 5, numRuns: 6000 },
  );
});

test("SVG's xlink:href is a link, and its title is not the page's", () => {
  const html = '<svg><title>Map</title><style/><a xlink:href="/north"><path/></a></svg><a xlink:href="/no"></a>';
  expect(ours(html)).toMatchObject({ links: ['https://shop.test/north'], title: undefined });
});

test('a link that is repeated counts once, whatever its rel', () => {
  const html = `<base href="/${'a'.repeat(1900)}/">${'<a href=x rel=next><a href=x#1>'.repeat(40_000)}`;
  expect(ours(html).links).toHaveLength(1);
});

test('a script that writes another does not end the head', () => {
  const html = `<script><!--\ndocument.write('<script src=a></script>');\n//--></script><link rel=canonical href=/c>`;
  expect(ours(html).canonicals).toEqual(['https://shop.test/c']);
});

test('on the fixtures site', () => {
  const folder = join(PROJECT, 'fixtures-site/public');
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.html'));
  expect(names.length).toBeGreaterThan(15);
  for (const name of names) {
    const html = fs.readFileSync(join(folder, name), 'utf8').replaceAll('{{origin}}', 'https://shop.test');
    expect(ours(html), name).toEqual(reference(html));
  }
});

test.each([
  [
    'a tracking pixel in <noscript> does not end the head',
    '<noscript><img src=x><a href=/a></noscript><link rel=canonical href=/c>',
    { links: ['/a', '/c'], canonicals: ['/c'] },
  ],
  [
    'a frame in <noscript> ends with it',
    '<noscript><iframe /></noscript><a href=/a>',
    { links: ['/a'], canonicals: [] },
  ],
  [
    'a template is inert, unless it is a shadow root',
    '<template><a href=/a></template><div><template shadowrootmode=open><a href=/b></template>',
    { links: ['/b'], canonicals: [] },
  ],
])('where a search engine reads otherwise than the parser: %s', (_, html, { links, canonicals }) => {
  const whole = (paths: string[]) => paths.map((path) => `https://shop.test${path}`);
  expect(ours(html)).toMatchObject({ links: whole(links), canonicals: whole(canonicals) });
});
