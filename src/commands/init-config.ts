// What `init` writes.

import { splitCredentials } from '../http/credentials.ts';
import { isFolderPath } from '../options/addresses.ts';
import type { OptionTable } from '../options/resolve.ts';
import { parseHttpUrl } from '../url/normalise.ts';
import { splitSecrets } from '../url/secrets.ts';

type Values = Readonly<Record<string, unknown>>;

const SCHEMA = './node_modules/sitemapsmith/docs/config.schema.json';
const SECRET_OPTIONS = ['auth', 'header'];
const HAS_PASSWORD = /^(?:\w+:\/\/[^/]*|[^\s/:]+:[^\s/]*)@/;
/** In a config, these would turn off a safeguard for good. */
const FOR_ONE_RUN = ['force', 'fresh'];

/** A password in a URL, or a token in its query. */
function holdsSecret(text: string): boolean {
  const url = parseHttpUrl(text);
  return HAS_PASSWORD.test(text) || (url !== undefined && splitSecrets(url.href).secrets.length > 0);
}

/** The given options as JSON has them, and the names of those that are left out for their secrets. */
export function storableOptions(
  table: OptionTable,
  given: Values,
  settings: Values,
): { options: Values; secrets: string[] } {
  const typedSite = String(given.site);
  const hasPassword = !isFolderPath(typedSite) && /^(?:\w+:\/\/)?[^/]*@/.test(typedSite);
  const options: Record<string, unknown> = {
    site: hasPassword ? splitCredentials(String(settings.site)).url : typedSite,
  };
  const secrets = hasPassword ? ['auth'] : [];
  if (!isFolderPath(typedSite) && splitSecrets(String(settings.site)).secrets.length > 0) {
    delete options.site;
    secrets.push('site');
  }
  for (const [name, { kind }] of Object.entries(table)) {
    const value = given[name];
    if (value === undefined || value === null || name === 'site' || !kind.schema || FOR_ONE_RUN.includes(name))
      continue;
    const mayBeUrl = name !== 'userAgent';
    const isText = typeof settings[name] === 'string' || kind.repeatable;
    if (
      SECRET_OPTIONS.includes(name) ||
      (isText && mayBeUrl && [value].flat().some((item) => holdsSecret(String(item))))
    )
      secrets.push(name);
    else if (kind.repeatable) options[name] = [value].flat();
    else if (kind.placeholder === 'duration') options[name] = typeof value === 'number' ? `${value}ms` : value;
    else if (typeof settings[name] !== 'object') options[name] = isText && !kind.schema.enum ? value : settings[name];
  }
  return { options, secrets: [...new Set(secrets)] };
}

/** As code, where the file's name asks for that. */
export function configText(options: Values, file: string): string {
  if (/\.[cm]?js$/i.test(file))
    return `${/\.cjs$/i.test(file) ? 'module.exports =' : 'export default'} ${JSON.stringify(options, null, 2)};\n`;
  return `${JSON.stringify({ $schema: SCHEMA, ...options }, null, 2)}\n`;
}
