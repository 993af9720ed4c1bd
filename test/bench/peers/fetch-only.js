// The floor: undici fetches a list of known URLs, and nothing is parsed.
import { readFileSync } from 'node:fs';
import { request } from 'undici';

const urls = readFileSync(process.argv[2], 'utf8').trim().split('\n');
let next = 0;
const drain = async () => {
  while (next < urls.length) await (await request(urls[next++])).body.arrayBuffer();
};
await Promise.all(Array.from({ length: 16 }, drain));
console.log(urls.length);
