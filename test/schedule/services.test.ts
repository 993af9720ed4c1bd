import { expect, test } from 'vitest';
import { schedule } from '../../src/index.ts';
import { webhookBodyOf } from '../../src/schedule/chat-services.ts';
import { failure, job } from '../support/jobs.ts';
import { scratch } from '../support/scratch.ts';
import { hub, serve, times } from '../support/server.ts';

const summary = { ok: true, text: 'Hi' };
const card = {
  type: 'message',
  attachments: [
    {
      contentType: 'application/vnd.microsoft.card.adaptive',
      content: expect.objectContaining({ type: 'AdaptiveCard', body: [{ type: 'TextBlock', text: 'Hi', wrap: true }] }),
    },
  ],
};

test.each([
  ['discord.com/api/webhooks/1/t', { content: 'Hi', allowed_mentions: { parse: [] } }],
  ['ptb.discordapp.com/api/v10/webhooks/1/t?wait=true', { content: 'Hi', allowed_mentions: { parse: [] } }],
  ['discord.com/api/webhooks/1/t/slack', { text: 'Hi' }],
  ['chat.googleapis.com/v1/spaces/A/messages?key=k', { text: 'Hi' }],
  ['prod-1.uksouth.logic.azure.com:443/workflows/1/triggers/manual/paths/invoke', card],
  ['a.b.environment.api.powerplatform.com/powerautomate/automations/direct/workflows/1/triggers', card],
  ['open.feishu.cn/open-apis/bot/v2/hook/t', { msg_type: 'text', content: { text: 'Hi' } }],
  ['open.larksuite.com/open-apis/bot/v2/hook/t', { msg_type: 'text', content: { text: 'Hi' } }],
  ['oapi.dingtalk.com/robot/send?access_token=t', { msgtype: 'text', text: { content: 'Hi' } }],
  ['qyapi.weixin.qq.com/cgi-bin/webhook/send?key=t', { msgtype: 'text', text: { content: 'Hi' } }],
  ['hooks.slack.com/services/T/B/t', summary],
  ['notdiscord.com/api/webhooks/1/t', summary],
  ['discord.com.shop.test/api/webhooks/1/t', summary],
])('the body for %s', (address, body) => expect(webhookBodyOf(`https://${address}`, summary)).toEqual(body));

test('a long text is cut by its bytes, between words', () => {
  const text = times(200, () => '页面 https://shop.test/page').join('\n');
  const { content } = Object(webhookBodyOf('https://qyapi.weixin.qq.com/cgi-bin/webhook/send', { text })).text;
  expect(Buffer.byteLength(content)).toBeLessThanOrEqual(2048);
  expect(content).toMatch(/^(?:页面 https:\/\/shop\.test\/page\n){65}.*(?:页面|\/page) …$/s);
});

/** One run, whose `flag` names a service that answers with `body`. */
async function told(flag: string, body: string, status: number) {
  const [site, service] = [await serve(hub(1)), await serve({ '*': { status, body } })];
  const url = `${service.origin}/hook/tok3n?key=s3cr%2Ft`;
  const { code, stderr } = await scratch().run(['schedule', site.origin, '--once', flag, url]);
  return { code, warning: /did not take .*/.exec(stderr)?.[0] };
}

test.each([
  ['--webhook', '{"errcode":0,"code":"200"}', 200, undefined],
  ['--webhook', '{"code":19002,"msg":"no type"}', 200, 'the code 19002, with the reason "no type".'],
  ['--webhook', '{"errcode":1,"errmsg":"bad\\n\\u001b hook tok3n s3cr/t s3cr%2Ft"}', 200, '"bad hook *** *** ***".'],
  ['--webhook', '{"error":{"message":"Unknown name"}}', 400, 'with the reason "Unknown name".'],
  ['--ping', 'OK', 200, undefined],
  ['--ping', 'OK (rate limited)', 200, 'it answered "OK (rate limited)".'],
])('%s that is answered with %s', async (flag, body, status, ending) => {
  const { code, warning } = await told(flag, body, status);
  expect([code, warning]).toEqual([0, ending && expect.stringContaining(ending)]);
});

test('Uptime Kuma hears only of the end, in the query', async () => {
  const [site, monitor] = [await serve(hub(1)), await serve({ '*': { body: '{"ok":true}' } })];
  const { state, out } = job(site.origin);
  const ping = `${monitor.origin}/api/push/t?status=up&msg=OK&ping=`;
  const options = { site: site.origin, state, out, once: true, retries: 0, ping };
  await schedule(options);
  site.routes['/robots.txt'] = { status: 500 };
  await failure(schedule(options));
  expect(monitor.seen.map(({ url }) => url)).toEqual([
    '/api/push/t?status=up&msg=OK&ping=',
    '/api/push/t?status=down&msg=Failed&ping=',
  ]);
});
