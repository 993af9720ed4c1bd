// Writes a report as the JSON of an `Embedded`, a piece at a time.
import { type Finding, REASONS } from '../../model.ts';
import { shorten } from '../../text.ts';
import { type FindingRow, type PageRow, textPacker, toSteps } from './html-data.ts';
import { deflatedJson, jsonArray, scriptJson } from './html-json.ts';
import type { Report } from './report.ts';

/** With more pages and findings than this, plain JSON grows towards what mail servers refuse. */
const MOST_PLAIN_ROWS = 20_000;
const MOST_TEXT_CHARS = 4000;
/** How many `foundOn` URLs all findings may hold together. Each keeps a few, whatever the total. */
const SOURCES_BUDGET = 500_000;
const FEWEST_SOURCES = 5;
const REASON_NAMES = Object.keys(REASONS);

type PlaceOf = (url: string) => number;
type Groups = readonly (readonly Finding[])[];

export function packedReport(report: Report, groups: Groups): Iterable<string> {
  const pieces = dataJson(report, groups);
  return report.pages + report.findings.length > MOST_PLAIN_ROWS ? deflatedJson(pieces) : pieces;
}

function* dataJson(report: Report, groups: Groups): Iterable<string> {
  const places = new Map<string, number>();
  const placeOf: PlaceOf = (url) => {
    const place = places.get(url) ?? places.size;
    if (place === places.size) places.set(url, place);
    return place;
  };
  for (const { url } of report.eachPage()) placeOf(url);

  const { site, address, productionOrigin, rules, notChecked } = report;
  yield `${scriptJson({ site, address, productionOrigin, rules, notChecked, reasons: REASON_NAMES }).slice(0, -1)},"pages":`;
  yield* jsonArray(pageRows(report, placeOf));
  yield ',"groups":[';
  const most = mostSources(report.findings);
  for (const [i, group] of groups.entries()) {
    yield `${i === 0 ? '' : ','}{"rule":${scriptJson(group[0]?.rule)},"severity":${scriptJson(group[0]?.severity)},"rows":`;
    yield* jsonArray(findingRows(group, placeOf, most));
    yield '}';
  }
  yield '],"urls":';
  yield* jsonArray(packedTexts(places.keys()));
  yield '}';
}

function* pageRows(report: Report, placeOf: PlaceOf): Iterable<PageRow> {
  const [title, detail, lastmod] = [textPacker(), textPacker(), textPacker()];
  for (const page of report.eachPage()) {
    const place = placeOf(page.url);
    const links = report.linksTo(page);
    const { error = 0, warning = 0 } = report.carriedBy(page) ?? {};
    const row = [
      page.reason === null ? -1 : REASON_NAMES.indexOf(page.reason),
      page.status,
      page.depth,
      page.outcome?.responseMs ?? null,
      links.total,
      page.foundOn === null ? [] : [placeOf(page.foundOn) - place],
      toSteps(place, links.first.map(placeOf)),
      title(shorten(page.outcome?.content?.title ?? '', MOST_TEXT_CHARS)),
      detail(shorten(page.detail ?? '', MOST_TEXT_CHARS)),
      lastmod(page.lastmod ?? ''),
      error,
      warning,
    ] as const;
    yield page.foundOn === null ? [...row, report.sourceOf(page)] : row;
  }
}

function* findingRows(findings: readonly Finding[], placeOf: PlaceOf, most: number): Iterable<FindingRow> {
  const pack = textPacker();
  let last = 0;
  for (const { url, message, foundOn, foundOnCount } of findings) {
    const place = placeOf(url);
    const row = [place - last, pack(shorten(message, MOST_TEXT_CHARS))] as const;
    const sources = toSteps(place, foundOn.slice(0, most).map(placeOf));
    last = place;
    yield foundOn.length === 0 ? row : [...row, sources, foundOnCount - sources.length];
  }
}

function mostSources(findings: readonly Finding[]): number {
  const total = (most: number): number =>
    findings.reduce((sum, { foundOn }) => sum + Math.min(foundOn.length, most), 0);
  return [Infinity, 500, 200, 100, 50, 20, 10].find((most) => total(most) <= SOURCES_BUDGET) ?? FEWEST_SOURCES;
}

function* packedTexts(texts: Iterable<string>): Iterable<string> {
  const pack = textPacker();
  for (const text of texts) yield pack(text);
}
