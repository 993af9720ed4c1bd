// How connections are made: which certificates are trusted, and which address a host has.
import { X509Certificate } from 'node:crypto';
import { lookup } from 'node:dns';
import { existsSync } from 'node:fs';
import { isIP, type LookupFunction } from 'node:net';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { readInput } from '../files/read.ts';

interface ConnectSettings {
  readonly ca: string | undefined;
  readonly insecure: boolean;
  readonly resolve: readonly (readonly [host: string, address: string])[];
  readonly timeout: number;
}

export interface ConnectOptions {
  readonly tls: { readonly rejectUnauthorized: boolean; readonly secureContext: SecureContext | undefined };
  readonly tcp: {
    readonly timeout: number;
    readonly lookup: LookupFunction;
    readonly autoSelectFamilyAttemptTimeout: number;
  };
}

/** Node gives up on one address of a host after 250 ms, which is less than a round trip to another continent. */
const ADDRESS_ATTEMPT_MS = 2500;

export function connectOptionsOf({ ca, insecure, resolve, timeout }: ConnectSettings): ConnectOptions {
  return {
    tls: { rejectUnauthorized: !insecure, secureContext: ca === undefined ? undefined : contextTrusting(ca) },
    tcp: { timeout, lookup: lookupWith(new Map(resolve)), autoSelectFamilyAttemptTimeout: ADDRESS_ATTEMPT_MS },
  };
}

/** Passing a certificate authority replaces Node's own list, so that list is passed too. */
function contextTrusting(path: string): SecureContext {
  const extra = process.env.NODE_EXTRA_CA_CERTS;
  const fromVariable = extra && existsSync(extra) ? [readInput(extra, 'NODE_EXTRA_CA_CERTS')] : [];
  return createSecureContext({ ca: [...rootCertificates, ...fromVariable, readCertificates(path)] });
}

function readCertificates(path: string): string {
  const bytes = readInput(path, '--ca');
  try {
    const first = new X509Certificate(bytes);
    return bytes.includes('-----BEGIN') ? bytes.toString() : first.toString();
  } catch {
    throw usageError(`--ca ${quote(path)} holds no certificate. Give a PEM file.`);
  }
}

function lookupWith(addresses: ReadonlyMap<string, string>): LookupFunction {
  return (host, options, callback) => {
    const address = addresses.get(host);
    if (address === undefined) lookup(host, options, callback);
    else if (options.all) process.nextTick(callback, null, [{ address, family: isIP(address) }]);
    else process.nextTick(callback, null, address, isIP(address));
  };
}
