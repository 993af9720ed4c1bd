import { expect, test } from 'vitest';
import { columnsOf } from '../../src/lists/column.ts';
import { readCount, trafficColumn } from '../../src/lists/traffic.ts';

test.each([
  ['1,234', 1234],
  ['1.234', 1234],
  ['1\u202f234', 1234],
  ["1'234", 1234],
  ['12,34,567', 1234567],
  ['1.234,00', 1234],
  ['1234.0', 1234],
  ['1.2K', 1200],
  ['1.234K', 1234],
  ['1,234 Mio.', 1234000],
  ['1,234.5K', 1234500],
  ['0.750', 1],
  ['1234.567', 1235],
  ['1.2.3', undefined],
  ['12 Klicks', undefined],
  ['1,5 Mio.', 1500000],
  ['1.250E+03', 1250],
  ['1,24e4', 12400],
  ['7E+00', 7],
  ['1.2万', 12000],
  ['١٢٣', 123],
  ['१२३', 123],
  ['1.5%', undefined],
  ['n/a', undefined],
])('%s is %s', (typed, value) => {
  expect(readCount(typed)).toBe(value);
});

test.each([
  [['Impressions', 'Click-through rate', 'Clicks'], 2],
  [['Views', 'Engaged sessions', 'Sessions'], 2],
  [['表示回数', 'クリック数'], 1],
  [['Показы', 'Клики'], 1],
  [['Taux de clics', 'Visites'], 1],
  [['Price', 'Position'], undefined],
])('of %j, column %s is the traffic', (header, at) => {
  expect(trafficColumn(columnsOf(header, [header.map(() => '12')]))?.at).toBe(at);
});
