// Writes the audit's HTML report: the verdict as markup, and the data from which the browser draws the rest.
import { createHash } from 'node:crypto';
import type { Fault, Report } from '../../audit/report.ts';
import { RULES } from '../../audit/rules/index.ts';
import { shorten } from '../../core/text.ts';
import { filledPage } from '../page.ts';
import type { FindingRow, PageRow } from './html-data.ts';
import { placesPacker } from './html-places.ts';
import { verdictSummary } from './html-verdict.ts';
import { plainWhyNotChecked, withoutFlags } from './html-words.ts';

const MOST_TEXT_CHARS = 4000;

type PlaceOf = (url: string) => number;
type PlacesOfFault = (fault: Fault) => Pick<FindingRow, 'place' | 'foundOn' | 'linkedAs'>;

/** The report as one self-contained page, in pieces. */
export function htmlReport(report: Report): Iterable<string> {
  const places = new Map<string, number>();
  const placeOf: PlaceOf = (url) => {
    if (!places.has(url)) places.set(url, places.size);
    return places.get(url) as number;
  };
  for (const { url } of report.eachPage()) placeOf(url);
  const placesOfFault = faultPlacer(placeOf);

  const { site, address, productionOrigin, rules, sitemap } = report;
  const notChecked = report.notChecked.map((one) => ({
    ...one,
    why: plainWhyNotChecked(one),
    title: RULES.find(({ name }) => name === one.rule)?.title ?? one.rule,
  }));
  return filledPage('report', verdictSummary(report), {
    values: { site, address, productionOrigin, rules, notChecked, sitemap },
    lists: {
      pages: pageRows(report, placeOf),
      findings: findingRows(report, placesOfFault),
      hidden: hiddenRows(report, placesOfFault),
      // This comes last, because writing the other lists adds URLs to it.
      urls: places.keys(),
    },
  });
}

function* pageRows(report: Report, placeOf: PlaceOf): Iterable<PageRow> {
  for (const page of report.eachPage()) {
    const { reason, status, depth, foundOn, outcome } = page;
    const links = report.linksTo(page);
    yield {
      reason,
      status,
      depth,
      responseMs: outcome?.responseMs ?? null,
      inlinks: links.total,
      linkedFrom: links.first.map(placeOf),
      ...(foundOn === null ? { source: report.sourceOf(page) } : { foundOn: placeOf(foundOn) }),
      title: shorten(outcome?.content?.title ?? '', MOST_TEXT_CHARS),
      detail: shorten(withoutFlags(page.detail ?? ''), MOST_TEXT_CHARS),
      lastmod: page.lastmod ?? '',
      isInSitemap: report.isInSitemap(page),
    };
  }
}

function* findingRows(report: Report, placesOfFault: PlacesOfFault): Iterable<FindingRow> {
  for (const finding of report.findings) {
    const { rule, severity, message, traffic } = finding;
    const places = placesOfFault({ ...finding, ...report.faultOf(finding) });
    yield { rule, severity, message: shorten(message, MOST_TEXT_CHARS), traffic, ...places };
  }
}

function* hiddenRows({ hiddenFaults, rules }: Report, placesOfFault: PlacesOfFault): Iterable<FindingRow> {
  for (const { rule, fault } of hiddenFaults) {
    const severity = rules.find(({ name }) => name === rule)?.severity ?? 'warning';
    const { url, foundOn = [] } = fault;
    yield { rule, severity, message: '', ...placesOfFault({ url, foundOn, message: '' }) };
  }
}

/** Returns a function that turns each URL of a fault into its place. */
function faultPlacer(placeOf: PlaceOf): PlacesOfFault {
  const pack = placesPacker((text) => createHash('sha1').update(text).digest('base64'));
  return ({ url, foundOn = [], linkedAs }) => {
    const place = placeOf(url);
    return {
      place,
      foundOn: pack(place, foundOn.map(placeOf)),
      linkedAs:
        linkedAs &&
        [...linkedAs()]
          .filter((link) => link.foundOn.length > 0)
          .map((link) => ({ place: placeOf(link.url), foundOn: pack(place, link.foundOn.map(placeOf)) })),
    };
  };
}
