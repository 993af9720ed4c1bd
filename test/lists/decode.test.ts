import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/lists/decode.ts';
import { times } from '../support/server.ts';

const S = 'https://shop.test';
const xml = (declared: string, word: string) =>
  `<?xml version="1.0" encoding="${declared}"?><urlset>${`<url><loc>${S}/a</loc></url>`.repeat(30)}<url><loc>${S}/${word}</loc></url></urlset>`;

/** Seven bytes at a time, which cuts declarations and letters in two. */
async function decoded(bytes: Buffer, encoding?: string) {
  const chunks = times(Math.ceil(bytes.length / 7), (i) => bytes.subarray(i * 7, (i + 1) * 7));
  let text = '';
  for await (const piece of decodeText(chunks, encoding)) text += piece;
  return text;
}

test.each([
  ['nothing to say what it is', `a${'茶'.repeat(500)}`, 'utf-8'],
  ['a declaration', xml('windows-1251', 'чай'), 'windows-1251'],
  ['a declaration of Latin-1, and a euro sign', xml('ISO-8859-1', '5€-l’été'), 'windows-1252'],
  ['a declaration after an empty line', `\n${xml('Shift_JIS', 'お茶')}`, 'shift_jis'],
  ['a declaration in UTF-16, and no mark', xml('UTF-16', 'thé'), 'utf-16le'],
  ['a false declaration of UTF-16', xml('UTF-16', 'thé'), 'utf-8'],
  ['a declaration that no decoder has', xml('iso-2022-kr', 'thé'), 'utf-8'],
  ['a meta tag in a cell', `${S}/thé,<meta charset=koi8-r>\n`, 'utf-8'],
])('a file with %s is read rightly', async (_, text, encoding) => {
  expect(await decoded(iconv.encode(text, encoding))).toBe(text);
});

test('bytes that are not UTF-8 are marked, and change nothing around them', async () => {
  expect(await decoded(Buffer.from('th\xc3\xa9,caf\xe9', 'latin1'))).toBe('thé,caf\ufffd');
});

test.each(['utf-8', 'utf-16le', 'utf-16be'])('the mark of %s wins over --encoding', async (encoding) => {
  const text = xml('gbk', 'thé');
  expect(await decoded(iconv.encode(`\ufeff${text}`, encoding), 'koi8-r')).toBe(text);
});

test('--encoding wins over a declaration', async () => {
  const text = xml('gbk', 'чай');
  expect(await decoded(iconv.encode(text, 'koi8-r'), 'koi8-r')).toBe(text);
});
