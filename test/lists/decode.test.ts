import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/lists/decode.ts';
import { times } from '../support/server.ts';

const S = 'https://shop.test';
const GUESSED = ['encoding-guessed'];
const xml = (declared: string, word: string) =>
  `<?xml version="1.0" encoding="${declared}"?><urlset>${`<url><loc>${S}/a</loc></url>`.repeat(30)}<url><loc>${S}/${word}</loc></url></urlset>`;

async function decoded(bytes: Buffer, encoding?: string) {
  const chunks = times(Math.ceil(bytes.length / 65_536), (i) => bytes.subarray(i * 65_536, (i + 1) * 65_536));
  const codes: string[] = [];
  let text = '';
  for await (const piece of decodeText(chunks, { encoding, warn: (code) => codes.push(code) })) text += piece;
  return { text, codes };
}

test.each([
  ['a euro sign', `${S}/5€-l’été\n`, 'windows-1252', GUESSED],
  ['an accent as the last byte', `${S}/café`, 'windows-1252', GUESSED],
  ['a character across the end of the sample', `a${'茶'.repeat(50_000)}`, 'utf-8', []],
  ['a declaration', xml('windows-1251', 'чай'), 'windows-1251', []],
  ['a declaration after an empty line', `\n${xml('Shift_JIS', 'お茶')}`, 'shift_jis', []],
  ['a false declaration of UTF-8', xml('UTF-8', '产品中心'), 'gbk', GUESSED],
  ['a false declaration of UTF-16', xml('UTF-16', 'thé'), 'utf-8', []],
  ['a declaration that no decoder has', xml('iso-2022-kr', 'thé'), 'utf-8', []],
  ['a meta tag in a cell', `${S}/thé,<meta charset=koi8-r>\n`, 'utf-8', []],
])('a file with %s is read rightly', async (_, text, encoding, codes) => {
  expect(await decoded(iconv.encode(text, encoding))).toEqual({ text, codes });
});

test.each(['utf-8', 'utf-16le', 'utf-16be'])('the mark of %s wins over --encoding', async (encoding) => {
  const text = xml('gbk', 'thé');
  expect(await decoded(iconv.encode(`\ufeff${text}`, encoding), 'koi8-r')).toEqual({ text, codes: [] });
});

test('--encoding wins over a declaration', async () => {
  const text = xml('gbk', 'чай');
  expect(await decoded(iconv.encode(text, 'koi8-r'), 'koi8-r')).toEqual({ text, codes: [] });
});
