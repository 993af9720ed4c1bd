// Writes a report as the JSON of an `Embedded`, a piece at a time.
import { createHash } from 'node:crypto';
import { byRule } from '../../audit/groups.ts';
import type { Fault, Report } from '../../audit/report.ts';
import { RULES } from '../../audit/rules/index.ts';
import { type Finding, REASONS } from '../../core/model.ts';
import { shorten } from '../../core/text.ts';
import { type FindingRow, type PageRow, textPacker, toSteps } from './html-data.ts';
import { deflatedJson, jsonArray, scriptJson } from './html-json.ts';
import { placesPacker } from './html-places.ts';

/** With more pages and findings than this, plain JSON grows towards what mail servers refuse. */
const MOST_PLAIN_ROWS = 20_000;
const MOST_TEXT_CHARS = 4000;
/** So many pages in a fault's list take about as much room as one row. */
const PLACES_IN_A_ROW = 20;
const REASON_NAMES = Object.keys(REASONS);

type PlaceOf = (url: string) => number;
type PackPlaces = ReturnType<typeof placesPacker>;
type RowSource = Fault & Pick<Finding, 'traffic'>;
type Groups = readonly (readonly Finding[])[];

export function packedReport(report: Report, groups: Groups): Iterable<string> {
  const pieces = dataJson(report, groups);
  const places =
    report.findings.reduce((sum, { foundOnCount }) => sum + foundOnCount, 0) +
    report.hiddenFaults.reduce((sum, { fault }) => sum + (fault.foundOn?.length ?? 0), 0);
  const rows = report.pages + report.findings.length + report.hiddenFaults.length + places / PLACES_IN_A_ROW;
  return rows > MOST_PLAIN_ROWS ? deflatedJson(pieces) : pieces;
}

function* dataJson(report: Report, groups: Groups): Iterable<string> {
  const places = new Map<string, number>();
  const placeOf: PlaceOf = (url) => {
    const place = places.get(url) ?? places.size;
    if (place === places.size) places.set(url, place);
    return place;
  };
  for (const { url } of report.eachPage()) placeOf(url);

  const { site, address, productionOrigin, rules } = report;
  const notChecked = report.notChecked.map((one) => ({
    ...one,
    title: RULES.find(({ name }) => name === one.rule)?.title ?? one.rule,
  }));
  yield `${scriptJson({ site, address, productionOrigin, rules, notChecked, reasons: REASON_NAMES }).slice(0, -1)},"pages":`;
  yield* jsonArray(pageRows(report, placeOf));
  const packPlaces = placesPacker((text) => createHash('sha1').update(text).digest('base64'));
  function* groupsJson<Item extends { readonly rule: string }>(
    all: Iterable<readonly Item[]>,
    sourceOf: (item: Item) => RowSource,
  ): Iterable<string> {
    for (const [i, group] of [...all].entries()) {
      const { rule, severity } = { ...rules.find(({ name }) => name === group[0]?.rule), ...group[0] };
      yield `${i === 0 ? '' : ','}${scriptJson({ rule, severity }).slice(0, -1)},"rows":`;
      yield* jsonArray(findingRows(group, sourceOf, placeOf, packPlaces));
      yield '}';
    }
  }
  yield ',"groups":[';
  yield* groupsJson(groups, (finding) => ({ ...finding, ...report.faultOf(finding), message: finding.message }));
  yield '],"hidden":[';
  yield* groupsJson(byRule(report.hiddenFaults).values(), ({ fault: { url, foundOn = [] } }) => ({
    url,
    message: '',
    foundOn,
  }));
  yield '],"urls":';
  yield* jsonArray(packedTexts(places.keys()));
  yield '}';
}

function* pageRows(report: Report, placeOf: PlaceOf): Iterable<PageRow> {
  const [title, detail, lastmod] = [textPacker(), textPacker(), textPacker()];
  for (const page of report.eachPage()) {
    const place = placeOf(page.url);
    const links = report.linksTo(page);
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
    ] as const;
    yield page.foundOn === null ? [...row, report.sourceOf(page)] : row;
  }
}

function* findingRows<Item>(
  items: readonly Item[],
  sourceOf: (item: Item) => RowSource,
  placeOf: PlaceOf,
  packPlaces: PackPlaces,
): Iterable<FindingRow> {
  const pack = textPacker();
  let last = 0;
  for (const item of items) {
    const { url, message, foundOn = [], traffic, linkedAs } = sourceOf(item);
    const place = placeOf(url);
    const row = [place - last, pack(shorten(message, MOST_TEXT_CHARS))] as const;
    last = place;
    const pages = packPlaces(place, foundOn.map(placeOf));
    const links =
      linkedAs &&
      [...linkedAs()]
        .filter((link) => link.foundOn.length > 0)
        .map((link) => [placeOf(link.url), packPlaces(place, link.foundOn.map(placeOf))] as const);
    if (traffic !== undefined || links) yield [...row, pages, { traffic, linkedAs: links }];
    else yield foundOn.length === 0 ? row : [...row, pages];
  }
}

function* packedTexts(texts: Iterable<string>): Iterable<string> {
  const pack = textPacker();
  for (const text of texts) yield pack(text);
}
