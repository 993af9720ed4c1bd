import { expect, test } from 'vitest';
import { jsonPieces } from '../../src/cli/json-pieces.ts';
import { times } from '../support/server.ts';

const long = times(2000, (line) => ({ line, text: 'a\n"b"', none: undefined, inner: [[], {}] }));

test.each([0, 2])('with an indent of %i, the pieces are short and make up what JSON.stringify gives', (indent) => {
  const value = { none: undefined, when: new Date(0), sites: [null, undefined, { long }], empty: [], long };
  const pieces = [...jsonPieces(value, indent)];
  expect(pieces.join('')).toBe(JSON.stringify(value, null, indent));
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(200);
});
