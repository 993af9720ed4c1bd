// The chat services that refuse the summary as it is, and the body that each takes.

interface ChatService {
  readonly name: string;
  readonly host: RegExp;
  readonly path: RegExp;
  /** For the text in UTF-8. Where the service limits the whole body, this leaves room for the rest. */
  readonly maxBytes: number;
  readonly bodyOf: (text: string) => object;
}

const DISCORD_HOST = /(?:^|\.)discord(?:app)?\.com$/;
const CUT_MARK = ' …';

const textMessage = (content: string): object => ({ msgtype: 'text', text: { content } });

/** A card's text is Markdown, in which a single line break is a space. */
function adaptiveCard(text: string): object {
  const body = [{ type: 'TextBlock', text: text.replaceAll('\n', '\n\n'), wrap: true }];
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body,
  };
  return { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] };
}

const SERVICES: readonly ChatService[] = [
  {
    name: 'Discord, in the form of Slack',
    host: DISCORD_HOST,
    path: /^\/api\/(?:v\d+\/)?webhooks\/.+\/slack\/?$/,
    maxBytes: 2000,
    bodyOf: (text) => ({ text }),
  },
  {
    name: 'Discord',
    host: DISCORD_HOST,
    path: /^\/api\/(?:v\d+\/)?webhooks\//,
    maxBytes: 2000,
    bodyOf: (content) => ({ content, allowed_mentions: { parse: [] } }),
  },
  {
    name: 'Google Chat',
    host: /^chat\.googleapis\.com$/,
    path: /^\/v1\/spaces\//,
    maxBytes: 4096,
    bodyOf: (text) => ({ text }),
  },
  {
    name: 'Teams',
    host: /\.(?:logic\.azure\.(?:com|us|cn)|api\.powerplatform\.com|webhook\.office\.com)$/,
    path: /\/(?:workflows|webhookb2)\//,
    maxBytes: 12_000,
    bodyOf: adaptiveCard,
  },
  {
    name: 'Feishu and Lark',
    host: /^open\.(?:feishu\.cn|larksuite\.com|larkoffice\.com)$/,
    path: /^\/open-apis\/bot\/v2\/hook\//,
    maxBytes: 12_000,
    bodyOf: (text) => ({ msg_type: 'text', content: { text } }),
  },
  {
    name: 'DingTalk',
    host: /^oapi\.dingtalk\.(?:com|io)$/,
    path: /^\/robot\/send/,
    maxBytes: 4000,
    bodyOf: textMessage,
  },
  {
    name: 'WeCom',
    host: /^qyapi\.weixin\.qq\.com$/,
    path: /^\/cgi-bin\/webhook\/send/,
    maxBytes: 2048,
    bodyOf: textMessage,
  },
];

/** What to post to `webhook`: a chat service's own body, or else the whole summary. */
export function webhookBodyOf(webhook: string, summary: { readonly text: string }): object {
  const { hostname, pathname } = new URL(webhook);
  const service = SERVICES.find(({ host, path }) => host.test(hostname) && path.test(pathname));
  return service ? service.bodyOf(cutToFit(summary.text, service.maxBytes)) : summary;
}

/** Cuts between words, since half a URL would be a link to another page. */
function cutToFit(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength(CUT_MARK)));
  const lastGap = Math.max(text.lastIndexOf(' ', read), text.lastIndexOf('\n', read));
  return text.slice(0, lastGap > 0 ? lastGap : read).trimEnd() + CUT_MARK;
}
