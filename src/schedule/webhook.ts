import { createHmac, randomUUID } from 'node:crypto';
import type { Call } from '../core/call.ts';
import type { ApiAnswer } from '../notify/notifier.ts';
import type { SendingSettings } from '../options/commands.ts';
import { webhookBodyOf } from './chat-services.ts';
import { deliver } from './deliver.ts';

/** A summary is sent only once, so it is tried again even where `--retries` spares the site. */
const MIN_RETRIES = 2;

/** The headers of the Standard Webhooks specification. `key` is in base64. */
export function signatureHeaders(key: string, id: string, nowMs: number, body: string): Record<string, string> {
  const timestamp = String(Math.floor(nowMs / 1000));
  const hmac = createHmac('sha256', Buffer.from(key, 'base64')).update(`${id}.${timestamp}.${body}`);
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${hmac.digest('base64')}` };
}

/** Feishu, DingTalk and WeCom refuse with status 200 and a code. Other services give the code 200 for success. */
function refusalIn({ json: { errcode, code } }: ApiAnswer): string | undefined {
  const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value ?? 0));
  if (textOf(errcode) !== '0') return `it answered with the code ${textOf(errcode)}`;
  return ['0', '200'].includes(textOf(code)) ? undefined : `it answered with the code ${textOf(code)}`;
}

/** A webhook's path is often its secret, so a failure names only the origin. */
export async function postSummary(
  webhook: string,
  summary: { readonly text: string },
  settings: SendingSettings & { readonly webhookSecret: string | undefined },
  { signal, warn }: Call,
): Promise<void> {
  const { webhookSecret: key } = settings;
  const body = JSON.stringify(webhookBodyOf(webhook, summary));
  // Every try has the same id, by which the receiver knows a repeat.
  const id = `msg_${randomUUID().replaceAll('-', '')}`;
  const sign = key === undefined ? undefined : () => signatureHeaders(key, id, Date.now(), body);
  const problem = await deliver(
    webhook,
    { method: 'POST', headers: { 'content-type': 'application/json' }, body, sign, refusalIn, signal },
    { ...settings, retries: Math.max(settings.retries, MIN_RETRIES) },
  );
  if (problem)
    warn('webhook-failed', `The webhook at ${new URL(webhook).origin} did not take the summary: ${problem}.`);
}
