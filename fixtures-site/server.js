// A small tea shop with planted faults; expected.json lists them. `node fixtures-site/server.js [port]` serves it.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

const PUBLIC = new URL('public/', import.meta.url);
const FILES = new Set(
  readdirSync(PUBLIC, { recursive: true }).map((name) => `/${name.replaceAll('\\', '/').normalize()}`),
);
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.pdf': 'application/pdf',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
  '.xml': 'application/xml',
};
const REDIRECTS = new Map([
  ['/old-catalogue', '/catalogue'],
  ['/catalogue', '/shop/'],
  ['/shop', '/shop/'],
  ['/offers', '/deals'],
  ['/deals', '/offers'],
]);
/** Served for any path below them: rightly for the app, and by mistake for the archive. */
const CATCH_ALLS = ['/app/', '/journal/archive/'];

function answer(request, response) {
  const origin = `http://${request.headers.host}`;
  const path = new URLSearchParams(`path=${request.url.split('?')[0]}`).get('path');
  if (REDIRECTS.has(path)) return response.writeHead(301, { location: REDIRECTS.get(path) }).end();
  if (path === '/shop/stock')
    return response.writeHead(500, { 'content-type': 'text/plain' }).end('The stock database is down.');
  const page = CATCH_ALLS.find((folder) => path.startsWith(folder)) ?? path;
  const file = [`${page}.html`, `${page}index.html`, page].find((name) => FILES.has(name) && extname(name));
  const body = readFileSync(new URL(`.${file ?? '/404.html'}`, PUBLIC), 'utf8').replaceAll('{{origin}}', origin);
  response.writeHead(file ? 200 : 404, { 'content-type': TYPES[extname(file ?? '404.html')] }).end(body);
}

export async function serveFixtures(port = 0) {
  const server = createServer(answer).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(`Serving ${(await serveFixtures(Number(process.argv[2] ?? 8080))).url}/`);
