// Where a bucket is and which keys open it, from the variables that AWS's own tools read.
import { isIP } from 'node:net';
import { usageError } from '../../core/errors.ts';
import { parseHttpUrl } from '../../url/normalise.ts';

export interface BucketAccess {
  /** The URL that a file's escaped name is appended to. */
  readonly folderUrl: string;
  readonly region: string;
  readonly keys: { readonly accessKeyId: string; readonly secretAccessKey: string; readonly sessionToken?: string };
  readonly ca: string | undefined;
}

/** Signature Version 4 leaves only the unreserved characters of RFC 3986 as they are. */
export function escapeKey(name: string): string {
  return encodeURIComponent(name).replace(/[!'()*]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** `out` is `s3://bucket/prefix`. No error repeats the value of a variable. */
export function bucketAccessOf(out: string, env: NodeJS.ProcessEnv): BucketAccess {
  const read = (...names: string[]): string | undefined => {
    const name = names.find((candidate) => env[candidate]?.trim());
    const value = name && env[name]?.trim();
    if (value && /[^\x20-\x7e]/.test(value))
      throw usageError(`The variable ${name} has a line break or a character outside ASCII. Set it again.`);
    return value;
  };
  const [accessKeyId, secretAccessKey] = [read('AWS_ACCESS_KEY_ID'), read('AWS_SECRET_ACCESS_KEY')];
  if (!accessKeyId || !secretAccessKey)
    throw usageError(
      `${out} needs the variables AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. For a profile or a role, "aws configure export-credentials --format env" prints them.`,
    );
  const region = read('AWS_REGION', 'AWS_DEFAULT_REGION') ?? 'us-east-1';
  if (!/^[\w-]+$/.test(region)) throw usageError('The variable AWS_REGION must be a region such as eu-west-1.');
  const [bucket = '', ...folders] = out.slice('s3://'.length).split('/');
  const root = bucketUrl(bucket, region, read('AWS_ENDPOINT_URL_S3', 'AWS_ENDPOINT_URL'));
  return {
    folderUrl: [root, ...folders.map(escapeKey), ''].join('/'),
    region,
    keys: { accessKeyId, secretAccessKey, sessionToken: read('AWS_SESSION_TOKEN') },
    ca: env.AWS_CA_BUNDLE || undefined,
  };
}

function bucketUrl(bucket: string, region: string, endpoint: string | undefined): string {
  if (endpoint === undefined) {
    const host = `s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
    // Amazon's certificate covers one more label, so a name with dots goes in the path.
    return /^[a-z\d-]+$/.test(bucket) ? `https://${bucket}.${host}` : `https://${host}/${bucket}`;
  }
  const url = /^https?:\/\//i.test(endpoint) ? parseHttpUrl(endpoint) : undefined;
  if (!url) throw usageError('The variable AWS_ENDPOINT_URL must be a URL that starts with http:// or https://.');
  const root = `${url.origin}${url.pathname.replace(/\/+$/, '')}`;
  // R2's dashboard gives an endpoint that already ends in the bucket's name.
  if (root.slice(url.origin.length).endsWith(`/${bucket}`)) return root;
  // Alibaba, Tencent and Huawei take the bucket only in the host name.
  return url.hostname.startsWith(`${bucket}.`) && !isIP(url.hostname) ? root : `${root}/${bucket}`;
}
