import { job, pathOf } from './jobs.ts';
import { a, times } from './server.ts';

const S = 'https://shop.test';
export const html = (title: string, main = '', init: ResponseInit = {}, head = '') =>
  new Response(`<title>${title}</title>${head}<main>${title} ${main}</main>`, {
    ...init,
    headers: { 'content-type': 'text/html', ...init.headers },
  });
export const to = (location: string) => new Response(null, { status: 302, headers: { location } });
const id = (n: number) => (Math.imul(n, 2_654_435_761) >>> 0).toString(36);

export const WALLS: Record<string, (path: string, n: number) => Response> = {
  'a sign-in page': (path) => to(`/login?next=${encodeURIComponent(path)}`),
  'a sign-in host': (_, n) => to(`https://id.test/auth?state=${id(n)}`),
  'a sign-in host with an id in its path': (_, n) => to(`https://id.test/auth/${id(n)}`),
  'plain text': () => new Response('Back soon'),
  maintenance: () => html('Back soon'),
  'maintenance with noindex and a request id': (_, n) =>
    html('Maintenance', `Request ${id(n)}`, {}, '<meta name=robots content=noindex>'),
  'maintenance with a request id of letters': (_, n) =>
    html('Back soon', `Please quote ${id(n).replace(/\d/g, 'x')} to us`),
  'a challenge with 202': () => html('', '', { status: 202, headers: { 'x-amzn-waf-action': 'challenge' } }),
  'a challenge with 200': () => html('Just a moment...'),
  '403': () => html('No', '', { status: 403 }),
  '503': () => html('No', '', { status: 503 }),
  resets: () => {
    throw new Error('reset');
  },
};

/**
 * A home page and sections of 30 items, in this process. `wall` stands from request `from` until `until`, and `edit` may
 * answer in the place of any page.
 */
export function shop(sections = 4) {
  const site = { requests: 0, signIns: 0, wall: undefined, edit: undefined, from: 0, until: Number.POSITIVE_INFINITY };
  const fetch = ({ url }: Request) => {
    const path = pathOf(url);
    if (path.startsWith('/login'))
      return html(
        'Sign in',
        `to see ${new URL(url).searchParams.get('next')} or quote ${id(++site.signIns)} to us`,
        {},
        '<meta name=robots content=noindex>',
      );
    const [, section, item] = /^\/(?:(\d)\/(\d+)?)?$/.exec(path) ?? [];
    const isPage = path === '/' || section !== undefined;
    if (isPage && site.wall && ++site.requests >= site.from && site.requests < site.until)
      return site.wall(path, site.requests);
    const links = item ? '' : a(section ? times(30, (i) => `/${section}/${i}`) : times(sections, (i) => `/${i}/`));
    return site.edit?.(path, links) ?? (isPage ? html(`At ${path}`, links) : html('Not found', '', { status: 404 }));
  };
  const { crawl, folder } = job(S);
  return { site, folder, crawl: (options = {}) => crawl({ fetch, ...options }) };
}
