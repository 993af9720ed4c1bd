import { createHmac, randomUUID } from 'node:crypto';
import type { Call } from '../core/call.ts';
import type { SendingSettings } from '../options/commands.ts';
import { deliver } from './deliver.ts';

/** A summary is sent only once, so it is tried again even where `--retries` spares the site. */
const MIN_RETRIES = 2;

/** The headers of the Standard Webhooks specification. `key` is in base64. */
export function signatureHeaders(key: string, id: string, nowMs: number, body: string): Record<string, string> {
  const timestamp = String(Math.floor(nowMs / 1000));
  const hmac = createHmac('sha256', Buffer.from(key, 'base64')).update(`${id}.${timestamp}.${body}`);
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${hmac.digest('base64')}` };
}

/** A webhook's path is often its secret, so a failure names only the origin. */
export async function postSummary(
  webhook: string,
  summary: object,
  settings: SendingSettings & { readonly webhookSecret: string | undefined },
  { signal, warn }: Call,
): Promise<void> {
  const { webhookSecret: key } = settings;
  const body = JSON.stringify(summary);
  // Every try has the same id, by which the receiver knows a repeat.
  const id = `msg_${randomUUID().replaceAll('-', '')}`;
  const sign = key === undefined ? undefined : () => signatureHeaders(key, id, Date.now(), body);
  const problem = await deliver(
    webhook,
    { method: 'POST', headers: { 'content-type': 'application/json' }, body, sign, signal },
    { ...settings, retries: Math.max(settings.retries, MIN_RETRIES) },
  );
  if (problem)
    warn('webhook-failed', `The webhook at ${new URL(webhook).origin} did not take the summary: ${problem}.`);
}
