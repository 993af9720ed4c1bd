import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import http2 from 'node:http2';
import type { AddressInfo, Server, Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/** `head` and `main` go into a page that is titled after its URL; `body` is the whole answer. `{origin}` is filled in. */
export type Answer = {
  status?: number;
  headers?: Record<string, string | string[] | undefined>;
  delayMs?: number;
  title?: string;
  head?: string;
  main?: string;
  footer?: string;
  body?: string | Buffer;
};
export type Seen = {
  url: string;
  method: string;
  headers: http.IncomingHttpHeaders;
  body: string;
  at: number;
  status?: number;
  version: string;
};
type Handler = (
  seen: Seen,
  response: http.ServerResponse,
) => Answer | string | undefined | Promise<Answer | string | undefined>;
export type Routes = Record<string, Answer | string | Handler>;

export const times = <T>(n: number, make: (i: number) => T) => Array.from({ length: n }, (_, i) => make(i));
export const a = (...hrefs: (string | string[])[]) =>
  hrefs
    .flat()
    .map((href) => `<a href="${href.replaceAll('&', '&amp;')}">on</a>`)
    .join(' ');
export const movedTo = (location: string, status = 301): Answer => ({ status, headers: { location }, body: '' });
export const file = (body: string | Buffer, type = 'text/plain'): Answer => ({
  body,
  headers: { 'content-type': type },
});
export const json = (value: unknown, status = 200): Answer => ({
  ...file(JSON.stringify(value), 'application/json'),
  status,
});
export const robotsMeta = (content: string): Answer => ({ head: `<meta name="robots" content="${content}">` });
export const canonical = (...hrefs: string[]): Answer => ({
  head: hrefs.map((href) => `<link rel="canonical" href="${href}">`).join(''),
});
export const alternates = (hrefs: Record<string, string>): Answer => ({
  head: Object.entries(hrefs)
    .map(([language, href]) => `<link rel="alternate" hreflang="${language}" href="${href}">`)
    .join(''),
});
export const jsonLd = (value: unknown) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
export const urlsetOf = (inner: string, more = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"${more}>\n${inner}\n</urlset>\n`;
export const sitemapOf = (...paths: string[]) =>
  file(urlsetOf(paths.map((path) => `<url><loc>{origin}${path}</loc></url>`).join('\n')), 'application/xml');
/** A home page that links to /n/0 and so on. */
export const hub = (n: number, leaf: (i: number) => Routes[string] = () => ''): Routes => ({
  '/': a(times(n, (i) => `/n/${i}`)),
  ...Object.fromEntries(times(n, (i) => [`/n/${i}`, leaf(i)])),
});

/** Listens on a free loopback port until the test ends. */
export async function listen(server: Server) {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) =>
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket))),
  );
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(close);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, close };
}

export async function closedPort() {
  const { port, close } = await listen(http.createServer());
  close();
  return port;
}

/** Writes cert.pem into the folder, for 127.0.0.1 and shop.test. */
export function certificateIn(folder: string) {
  const request = [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    '-subj',
    '/CN=shop.test',
    '-addext',
    'subjectAltName=IP:127.0.0.1,DNS:shop.test',
  ];
  execFileSync('openssl', [...request, '-keyout', 'key.pem', '-out', 'cert.pem'], { cwd: folder, stdio: 'ignore' });
  return { key: fs.readFileSync(join(folder, 'key.pem')), cert: fs.readFileSync(join(folder, 'cert.pem')) };
}

/** Serves routes by path and query, with `*` for the rest. A handler that returns nothing answers by itself. With `tls` it speaks HTTP/2, and HTTP/1.1 unless told not to. */
export async function serve(initial: Routes, tls?: { key: Buffer; cert: Buffer; allowHTTP1?: boolean }) {
  const routes = { ...initial };
  const seen: Seen[] = [];
  const load = { now: 0, peak: 0 };
  const handle = async (request: http.IncomingMessage, response: http.ServerResponse) => {
    const entry: Seen = {
      url: request.url ?? '',
      method: request.method ?? '',
      headers: request.headers,
      body: '',
      at: performance.now(),
      version: request.httpVersion,
    };
    seen.push(entry);
    load.peak = Math.max(load.peak, ++load.now);
    response.on('error', () => {}).on('close', () => load.now--);
    if (entry.method !== 'GET') entry.body = (await request.toArray()).join('');
    const route = routes[entry.url] ?? routes['*'] ?? { status: 404 };
    const given = typeof route === 'function' ? await route(entry, response) : route;
    if (given === undefined) return;
    const {
      status = 200,
      headers,
      delayMs,
      title = `At ${entry.url}`,
      head = '',
      main = '',
      footer = '',
      body,
    } = typeof given === 'string' ? ({ main: given } as Answer) : given;
    if (delayMs) await sleep(delayMs);
    const fill = <T>(value: T) => (typeof value === 'string' ? value.replaceAll('{origin}', origin) : value);
    const all = Object.entries({ 'content-type': 'text/html; charset=utf-8', ...headers }).filter(
      ([, value]) => value !== undefined,
    );
    entry.status = status;
    response.writeHead(status, Object.fromEntries(all.map(([name, value]) => [name, fill(value)])));
    response.end(
      fill(
        body ??
          `<!doctype html><html><head><title>${title}</title>${head}</head><body><main><h1>${title}</h1>${main}</main><footer>${footer}</footer></body></html>`,
      ),
    );
  };
  // The server shares a thread with the crawler, so after a busy spell it would close a connection just as it is used.
  const { port, close } = await listen(
    tls
      ? http2.createSecureServer({ allowHTTP1: true, ...tls }, handle as never)
      : http.createServer({ keepAliveTimeout: 0 }, handle),
  );
  const origin = `${tls ? 'https' : 'http'}://127.0.0.1:${port}`;
  return {
    origin,
    port,
    routes,
    seen,
    load,
    close,
    hits: (url: string) => seen.filter((entry) => entry.url === url).length,
  };
}

/** Forty words that no other seed gives. */
export const prose = (seed: number) =>
  times(40, (i) => (seed * 40 + i + 1000).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)])).join(
    ' ',
  );
