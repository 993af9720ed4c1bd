// Which proxy a request goes through. undici's own reader of these variables knows neither --resolve nor address ranges.
import { BlockList, isIP } from 'node:net';
import { usageError } from '../core/errors.ts';

/** `named` is `--proxy`. Without it the variables apply, except to the hosts in `resolved`. */
export function proxyChooser(
  named: string | undefined,
  resolved: ReadonlyMap<string, unknown>,
  env: NodeJS.ProcessEnv,
): (url: URL) => string | undefined {
  if (named !== undefined) return () => named;
  const http = proxyIn(env.http_proxy ?? env.HTTP_PROXY);
  const https = proxyIn(env.https_proxy ?? env.HTTPS_PROXY) ?? http;
  const exemptions = (env.no_proxy ?? env.NO_PROXY ?? '')
    .toLowerCase()
    .split(/[,\s]+/)
    .filter(Boolean);
  return (url) => {
    if (resolved.has(url.hostname) || exemptions.some((entry) => exempts(entry, url))) return undefined;
    return url.protocol === 'https:' ? https : http;
  };
}

function proxyIn(value: string | undefined): string | undefined {
  if (!value) return undefined;
  const url = URL.parse(value.includes('://') ? value : `http://${value}`);
  if (url && /^(?:https?|socks5?):$/.test(url.protocol)) return url.href;
  throw usageError('The variable http_proxy or https_proxy is not the URL of an HTTP proxy. Fix it, or pass --proxy.');
}

/** An entry is `*`, an address or a range of them, or a host with its subdomains and perhaps a port. */
function exempts(entry: string, { hostname, port, protocol }: URL): boolean {
  const [, start = '', bits] = /^\[?([^\]/]*)\]?(?:\/(\d+))?$/.exec(entry) ?? [];
  if (isIP(start)) {
    const [family, mostBits] = isIP(start) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
    const range = new BlockList();
    range.addSubnet(start, Math.min(Number(bits ?? mostBits), mostBits), family);
    return range.check(hostname.replace(/^\[|\]$/g, ''), family);
  }
  const [, host, onlyPort] = /^(?:\*?\.)?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  const isPort = onlyPort === undefined || onlyPort === (port || (protocol === 'https:' ? '443' : '80'));
  return entry === '*' || (isPort && `.${hostname}`.endsWith(`.${host}`));
}
