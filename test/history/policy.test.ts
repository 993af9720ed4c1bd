// The thresholds of the history, from tables.
import { expect, test } from 'vitest';
import { comparePage } from '../../src/history/compare.ts';
import { isAnnouncedAsGone } from '../../src/history/former-pages.ts';
import { decideLastmod, isOneInstant } from '../../src/history/lastmod.ts';
import { countBuildDates, isMassChange } from '../../src/history/mass-changes.ts';
import { RequestPlan } from '../../src/history/request-plan.ts';
import { nextRecord, planSample } from '../../src/history/revisit.ts';
import { Sameness } from '../../src/trust/sameness.ts';
import { needsEveryPage } from '../../src/trust/sample.ts';
import { isTooMuchAtStake } from '../../src/trust/stakes.ts';
import { times } from '../support/server.ts';

const [JAN, FEB, MAR] = ['2024-01-01', '2024-02-01', '2024-03-01'];
const RUN = '2024-06-01T00:00:00Z';
const YOUNG = '2024-05-31T00:00:00Z';

test.each([
  ['a new page takes its header before the sitemap', { headerDate: JAN, siteDate: FEB }, undefined, {}, JAN],
  [
    'but not a header that all pages share',
    { headerDate: JAN, siteDate: FEB },
    undefined,
    { isHeaderShared: true },
    FEB,
  ],
  [
    'a change takes an own date that moved on',
    { hasChanged: true, ownDate: MAR },
    { ownDate: JAN, lastmod: FEB },
    {},
    MAR,
  ],
  ['a change never goes back', { hasChanged: true, ownDate: FEB }, { ownDate: JAN, lastmod: MAR }, {}, RUN],
  ['not even to the time of the run', { hasChanged: true }, { lastmod: '2024-06-02' }, {}, '2024-06-02'],
  ['nor when its own date catches up', { ownDate: FEB }, { ownDate: JAN, lastmod: MAR }, {}, MAR],
  ['an own date may be corrected', { ownDate: JAN }, { ownDate: FEB, lastmod: FEB }, {}, JAN],
  ["a build's date is held back", { ownDate: FEB }, { ownDate: JAN, lastmod: JAN }, { hasBuildDates: true }, JAN],
  ['and stays so', { ownDate: FEB }, { ownDate: FEB, lastmod: JAN }, {}, JAN],
  ['until --force', { ownDate: FEB }, { ownDate: FEB, lastmod: JAN }, { isForced: true }, FEB],
  ['a young header is believed once it has lasted', { headerDate: YOUNG }, { unprovenHeaderDate: YOUNG }, {}, YOUNG],
  ['not when it has moved', { headerDate: YOUNG }, { unprovenHeaderDate: '2024-05-30T00:00:00Z' }, {}, null],
  [
    'nor when it was not asked for',
    { unprovenHeaderDate: YOUNG, isCarried: true },
    { unprovenHeaderDate: YOUNG },
    {},
    null,
  ],
  ['nor when it is from this very second', { unprovenHeaderDate: RUN }, { unprovenHeaderDate: RUN }, {}, null],
])('lastmod: %s', (_, facts, before, rules, expected) => {
  const none = { ownDate: null, unprovenHeaderDate: null };
  const all = {
    ...none,
    headerDate: null,
    siteDate: null,
    ...facts,
    before: before && { ...none, lastmod: null, ...before },
  };
  expect(decideLastmod(all, { runMs: Date.parse(RUN), ...rules })).toBe(expected);
});

test.each([
  [times(10, (i) => `2024-01-01T00:0${i % 5}:00Z`), 1, true],
  [[...times(9, () => JAN), FEB], 1, true],
  [[...times(8, () => JAN), FEB, MAR], 1, false],
  [[JAN, JAN], 3, false],
  [[], 1, false],
])('%j is one instant, given at least %i: %s', (dates, fewest, expected) => {
  expect(isOneInstant(dates, fewest)).toBe(expected);
});

test.each([
  [{ compared: 100, changed: 51 }, true, 0],
  [{ compared: 100, changed: 50 }, false, 0],
  [{ compared: 99, changed: 99 }, false, 0],
  [{ compared: 5, dated: 5, redated: 3 }, false, 3],
  [{ compared: 6, dated: 6, redated: 3 }, false, 0],
  [{ compared: 2, dated: 2, redated: 2 }, false, 0],
  [{ compared: 100, changed: 100, dated: 3, movedDates: [JAN, JAN, JAN] }, true, 3],
  [{ compared: 100, changed: 100, dated: 3, movedDates: [JAN, FEB, MAR] }, true, 0],
])('%j is a mass change: %s, with %i dates of a build', (given, isMass, buildDates) => {
  const tally = { changed: 0, dated: 0, redated: 0, movedDates: [], ...given };
  expect([isMassChange(tally), countBuildDates(tally)]).toEqual([isMass, buildDates]);
});

test.each([
  [20, 9, 0, false],
  [20, 10, 0, true],
  [100, 20, 0, false],
  [100, 21, 49, true],
  [100, 0, 49, false],
  [100, -500, 50, true],
  [300, 9, 60, false],
  [300, 11, 50, true],
])('of %i URLs, a shrink of %i with %i in doubt is over 20 percent: %s', (before, shrink, newlyInDoubt, expected) => {
  expect(isTooMuchAtStake({ before, shrink, newlyInDoubt }, 20)).toBe(expected);
});

test.each([
  [{ lost: 10 }, { lost: 20 }, false],
  [{ lost: 12 }, { lost: 12 }, true],
  [{}, { inDoubt: 25 }, true],
  [{ changed: 25 }, { changed: 75 }, false],
  [{ changed: 26 }, { changed: 26 }, true],
])('a round with %j in a sample with %j needs every page: %s', (inTurn, chosen, expected) => {
  const tally = (pages: number, more: object) => ({ pages, lost: 0, inDoubt: 0, changed: 0, ...more });
  const sample = { carried: 900, inTurn: tally(50, inTurn), chosen: tally(100, chosen) };
  expect(needsEveryPage(sample, { before: 1000, shrink: 0, newlyInDoubt: 0 }, 20)).toBe(expected);
});

test('--revisit asks for a page that has led to new ones, and for each page in doubt', () => {
  const known = times(400, (i) => ({
    id: i + 1,
    waited: i < 100 ? 0 : 1,
    askedAt: 0,
    changeRate: i < 100 ? 0 : 0.5,
    leadRate: i === 7 ? 0.2 : 0,
    children: 0,
    isInDoubt: i === 8,
  }));
  const revisit = Object.assign(new RequestPlan(), { percent: 10 });
  planSample(revisit, known, []);
  expect(times(100, (i) => i).filter((i) => !revisit.carries(i + 1))).toEqual([7, 8]);
});

test.each([
  [{ isCarried: true }, { waited: 2, askedAt: 5, changeRate: 0.5, leadRate: 0.5 }],
  [
    { hasChanged: true, ledToNewPage: false },
    { waited: 0, askedAt: 9, changeRate: 0.75, leadRate: 0.4 },
  ],
  [
    { hasChanged: false, ledToNewPage: true },
    { waited: 0, askedAt: 9, changeRate: 0.25, leadRate: expect.closeTo(0.6) },
  ],
])("a URL's record after %j", (news, expected) => {
  expect(nextRecord({ waited: 1, askedAt: null, changeRate: 0.5, leadRate: 0.5 }, news, 9, 5)).toEqual(expected);
});

test.each([
  ['a.1', 'a.2', true, true],
  ['a', 'b', false, false],
  ['a', 'dom:b', true, false],
])(
  'from the fingerprint %s to %s, where text can be compared: %s, is a change: %s',
  (was, now, canCompare, expected) => {
    const difference = comparePage({ reason: null, fingerprint: was }, { reason: null, fingerprint: now }, canCompare);
    expect(difference.hasNewContent).toBe(expected);
  },
);

test.each([
  ['http-error', true, true],
  ['robots', false, false],
  ['unlinked', true, false],
  ['paging', true, false],
])('a removal as %s, requested: %s, is announced: %s', (reason, wasRequested, expected) => {
  expect(isAnnouncedAsGone(reason, wasRequested)).toBe(expected);
});

test.each([
  ['Back soon. Quote abc', 'Back soon. Quote xyz', 'Back soon. Quote 9e1', true],
  ['系统维护中编号a1', '系统维护中编号b2', '系统维护中编号c3', true],
  ['Part SKF-1 sold out r1', 'Part SKF-1 sold out r2', 'Part SKF-2 sold out r3', false],
])('a URL that gave %j and then %j is one with %j: %s', async (first, second, other, expected) => {
  const page = (shortText) => ({ kind: 'page', status: 200, content: { shortText, fingerprint: shortText } });
  const answer = (text) => ({ url: '/a', end: '/a', status: 0, outcome: page(text) });
  const sameness = new Sameness({ askAgain: async () => page(second) });
  await sameness.findRequestIds([answer(first)], 1);
  expect(sameness.keyOf(answer(other)) === sameness.keyOf(answer(first))).toBe(expected);
});
