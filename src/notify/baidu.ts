import { count, quote, some } from '../core/text.ts';
import { ask, isSuccess, type Notifier, refusal } from './notifier.ts';

const BATCH = 2000;
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/token/, 'Check --baidu-token.'],
  [/site/, 'Check that the site is verified, and try --baidu-site with and without its scheme.'],
  [/not found/, 'Check --baidu-endpoint.'],
];

export function baidu(token: string, site: string | undefined, endpoint: string): Notifier {
  return {
    name: 'baidu',
    secrets: [token, encodeURIComponent(token)],
    pending: (outbox, { root }, all) => outbox.pending({ removals: false, all }).filter((url) => url.startsWith(root)),
    async send(urls, { root }, context, settle) {
      // Baidu does not decode `site`, so it goes as typed.
      const address = `${endpoint}?site=${site ?? new URL(root).host}&token=${encodeURIComponent(token)}`;
      const rejected: string[] = [];
      let at = 0;
      // A batch over the quota may be refused whole, and only an answer tells the quota, so the first holds one URL.
      for (let room = 1; at < urls.length && room > 0; ) {
        const batch = urls.slice(at, at + Math.min(room, BATCH));
        const answer = await ask(context, address, {
          method: 'POST',
          headers: { 'content-type': 'text/plain' },
          body: batch.join('\n'),
        });
        const { success, remain, message, not_same_site: foreign = [], not_valid: invalid = [] } = answer.json;
        if (message === 'over quota') break;
        if (!isSuccess(answer) || typeof success !== 'number') {
          const advice = ADVICE.find(([words]) => words.test(String(message)))?.[1] ?? 'Run notify again later.';
          throw refusal(
            `Baidu did not take the URLs: ${answer.detail}${message ? `, ${quote(message)}` : ''}. ${advice}`,
          );
        }
        if (Array.isArray(foreign) && batch.every((url) => foreign.includes(url)))
          throw refusal(
            `Baidu says that ${batch[0]} is not on the site ${site ?? new URL(root).host}. Check --baidu-site.`,
          );
        const named = new Set([foreign, invalid].flat());
        const refused = batch.filter((url) => named.has(url));
        const taken = batch.filter((url) => !named.has(url)).slice(0, success);
        settle(taken, true);
        settle(refused, false);
        rejected.push(...refused);
        at += taken.length + refused.length;
        room = typeof remain === 'number' ? remain : 1;
        if (taken.length + refused.length === batch.length) continue;
        if (room > 0)
          throw refusal(
            `Baidu took ${success} of ${count(batch.length, 'URL')} without saying why. Run notify again later.`,
          );
      }
      if (at < urls.length)
        context.warn(
          'quota-spent',
          `Baidu's quota for today is spent. ${count(urls.length - at, 'URL')} will be sent by a later run.`,
        );
      if (rejected.length > 0)
        throw refusal(
          `Baidu rejected ${some(rejected)} as invalid or not on the site, and these will not be sent again. Check --baidu-site.`,
        );
    },
  };
}
