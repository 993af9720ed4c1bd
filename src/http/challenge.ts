// Tells a bot protection's answer from the site's own.
import { hasChallengeMark } from './challenge-marks.ts';
import { type Reply, readSome } from './fetch.ts';

/** Cloudflare, AWS WAF, Vercel and SiteGround send these only in place of a page. */
const HEADERS = ['cf-mitigated', 'x-amzn-waf-action', 'x-vercel-mitigated', 'sg-captcha'];
/** Sucuri answers 307, without a Location. */
const REFUSALS = [307, 403, 405, 429, 503];
const WORDS =
  /just a moment|checking your browser|attention required|challenge-platform\/h\/|captcha-delivery|are you a robot|you are (?:a )?human|not a bot|<title>[^<]{0,100}captcha/i;

/** From the status and headers alone. No page answers a GET with 202, but several protections do. */
export function isMarkedAsChallenge({ status, headers }: Reply): boolean {
  // DataDome marks every answer of a site that it guards.
  return status === 202 || HEADERS.some((name) => name in headers) || (status === 403 && 'x-datadome' in headers);
}

/** For a reply whose body is not wanted otherwise, and is used up by this. */
export async function isChallenge(reply: Reply): Promise<boolean> {
  if (!isMarkedAsChallenge(reply) && REFUSALS.includes(reply.status)) {
    const html = (await readSome(reply.body, 16 * 1024).catch(() => '')).toString();
    return WORDS.test(html) || hasChallengeMark(html, /<a\s/i.test(html));
  }
  await reply.discard();
  return isMarkedAsChallenge(reply);
}

export function isFromShopify({ headers }: Reply): boolean {
  return (
    'x-shopid' in headers ||
    'x-shopify-stage' in headers ||
    /shopify/i.test(`${headers['powered-by']} ${headers.server}`)
  );
}
