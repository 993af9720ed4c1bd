// The obvious crawler: undici, p-queue and a whole DOM from cheerio's default parser.
import { load } from 'cheerio';
import PQueue from 'p-queue';
import { request } from 'undici';

const start = new URL(process.argv[2]);
const queue = new PQueue({ concurrency: 16 });
const seen = new Set();
let pages = 0;

function add(url) {
  url.hash = '';
  if (url.origin !== start.origin || seen.has(url.href)) return;
  seen.add(url.href);
  queue.add(async () => {
    const { statusCode, headers, body } = await request(url);
    if (statusCode !== 200 || !headers['content-type']?.includes('html')) return body.dump();
    const $ = load(await body.text());
    pages++;
    for (const { attribs } of $('a[href]')) if (URL.canParse(attribs.href, url)) add(new URL(attribs.href, url));
  });
}

add(start);
await queue.onIdle();
console.log(pages);
