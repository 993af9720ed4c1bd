// Serves a made-up wiki on loopback and prints its address: node wiki-site.js <articles> <delay in ms>
// Like a dynamic site, it works on four requests at a time and sends no validators. Each article links to six noindex
// URLs, such as its edit form and its history. /requests says how many requests came since it was last asked.
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';

const [articles, delayMs] = process.argv.slice(2, 4).map(Number);
const TOOLS = ['action=edit', 'action=history', 'action=info', 'printable=yes', 'oldid=1', 'returnto=login'];
const workers = new PQueue({ concurrency: 4 });
const pathOf = (n) => (n === 0 ? '/' : `/wiki/Article_${n}`);
const wordOf = (n) => n.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 26)));
const links = (paths) => paths.map((path) => `<a href="${path}">Link</a>`).join(' ');
let requests = 0;

function pageAt(url) {
  const n = Number(/Article_(\d+)/.exec(url)?.[1] ?? 0);
  if (url.startsWith('/index.php?'))
    return `<title>Tool</title><meta name="robots" content="noindex">${links([pathOf(n)])}`;
  if (n >= articles || url !== pathOf(n)) return undefined;
  const related = Array.from({ length: 5 }, (_, i) => pathOf((n * 5 + i + 1) % articles));
  const tools = TOOLS.map((tool) => `/index.php?title=Article_${n}&amp;${tool}`);
  return `<title>Article ${n}</title><nav>${links(tools)}</nav><main><p>All about ${wordOf(n)}.</p>${links(related)}</main>`;
}

const server = createServer(async ({ url }, response) => {
  if (url === '/requests') {
    response.end(String(requests));
    requests = 0;
    return;
  }
  requests++;
  await workers.add(() => sleep(delayMs));
  const page = pageAt(url);
  response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
});
server.keepAliveTimeout = 60_000;
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
