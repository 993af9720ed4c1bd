import { expect, test } from 'vitest';
import { readDate } from '../../src/sitemap/dates.ts';

test.each([
  ['2026-03-09', '2026-03-09'],
  ['2026/3/9', '2026-03-09'],
  ['20260309', '2026-03-09'],
  ['2026年3月9日', '2026-03-09'],
  ['9 March 2026', '2026-03-09'],
  ['Mar 9, 2026', '2026-03-09'],
  ['09-Mar-26', '2026-03-09'],
  ['19.03.2026', '2026-03-19'],
  ['3/19/2026 1:05 PM', '2026-03-19'],
  ['2026-03-09T23:30:00', '2026-03-09'],
  ['2026-03-09T23:30:00.250-0130', '2026-03-10T01:00:00Z'],
  ['2026-03-09 10:00 UTC', '2026-03-09T10:00:00Z'],
  ['Mon, 09 Mar 2026 10:00:00 PST', '2026-03-09T18:00:00Z'],
  ['Monday, 09-Mar-26 10:00:00 GMT', '2026-03-09T10:00:00Z'],
  ['Mon, 09 Mar 2026 10:00:00 +0000 (UTC)', '2026-03-09T10:00:00Z'],
  ['Mon, 09 Mar 2026 10:00:00 (UTC)', '2026-03-09T10:00:00Z'],
  ['Mon Mar 09 2026 10:00:00 GMT+0100 (Central European Standard Time)', '2026-03-09T09:00:00Z'],
])('%s is %s', (typed, text) => expect(readDate(typed)).toMatchObject({ text }));

test.each([
  ['03/09/2026', 'ambiguousDate'],
  ['2026-02-29', 'notDay'],
  ['2026-03-09T25:00Z', 'notTime'],
  ['46090', 'dayNumber'],
  ['2026-03', 'notDate'],
  ['soon', 'notDate'],
])('%s is refused', (typed, fault) => expect(readDate(typed)).toBe(fault));

test('an order settles an ambiguous date', () => {
  expect([readDate('03/09/2026', 'dmy'), readDate('03/09/2026', 'mdy')]).toMatchObject([
    { text: '2026-09-03' },
    { text: '2026-03-09' },
  ]);
});
