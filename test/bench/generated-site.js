// Serves a made-up site on loopback and prints its address: node generated-site.js <pages> <delay in ms> [scripted]
// Each page has 30 links, an ETag and words of its own. Ten of the links form a tree that reaches every page.
import { createServer } from 'node:http';

const [pages, delayMs] = process.argv.slice(2, 4).map(Number);
const isScripted = process.argv[4] === 'scripted';
const WORDS =
  'map road river stone field harbour lamp winter garden bridge letter market engine forest window island'.split(' ');
const pathOf = (n) => (n === 0 ? '/' : `/section-${n % 50}/page-${n}`);
const scramble = (n, i) => Math.imul(n * 31 + i + 1, 0x9e3779b1) >>> 4;

function page(n) {
  const targets = Array.from({ length: 30 }, (_, i) => (i < 10 ? n * 10 + i + 1 : scramble(n, i)) % pages);
  const words = Array.from({ length: 120 }, (_, i) => WORDS[(scramble(n, i) >>> 12) % WORDS.length]).join(' ');
  const links = targets.map((target) => `<li><a href="${pathOf(target)}">Page ${target}</a></li>`).join('');
  const script = isScripted ? '<script>document.documentElement.className = "js"</script>' : '';
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Page ${n}</title>${script}</head><body><main><h1>Page ${n}</h1><p>${words}</p><ul>${links}</ul></main></body></html>`;
}

function answer({ url, headers }, response) {
  const n = Number(url.slice(url.lastIndexOf('-') + 1)) || 0;
  if (n >= pages || url !== pathOf(n)) response.writeHead(404).end();
  else if (headers['if-none-match'] === `"${n}"`) response.writeHead(304).end();
  else response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', etag: `"${n}"` }).end(page(n));
}

const server = createServer((request, response) =>
  delayMs ? setTimeout(answer, delayMs, request, response) : answer(request, response),
);
server.keepAliveTimeout = 60_000;
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
