// Tokens in the query of a start URL.

/** Takes the place of a secret in all that the site sends. A parameter with this value is dropped from every URL. */
export const SECRET_STAND_IN = 'sitemapsmith-secret-';

const SECRET_WORD =
  /^(?:(?:api|access|auth|preview|secret)?(?:token|key)|secret|pass|password|passwd|passphrase|pwd|auth|sig|signature|jwt|bypass|credentials?)$/;

/** Whether a whole word of a parameter's name says that it holds a secret, as in `access_token` or `apiKey` and not in `author`. */
export function namesSecret(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
  return words.some((word) => SECRET_WORD.test(word));
}

/** Takes the secret parameters out of a URL, and returns them as they were typed. */
export function splitSecrets(typed: string): { url: string; secrets: string[] } {
  const url = new URL(typed);
  const pairs = url.search.slice(1).split('&');
  const secrets = pairs.filter((pair) => /=./.test(pair) && namesSecret(pair.split('=', 1)[0] as string));
  if (secrets.length > 0) url.search = pairs.filter((pair) => !secrets.includes(pair)).join('&');
  return { url: url.href, secrets };
}
