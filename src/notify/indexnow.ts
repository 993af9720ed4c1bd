import { describeStatus } from '../core/verdict-text.ts';
import { failureOf, fetchFollowing, readSome } from '../http/fetch.ts';
import { originOf } from '../url/normalise.ts';
import { isSameSite } from '../url/site.ts';
import { type ApiAnswer, ask, isSuccess, type Notifier, type NotifyContext, refusal } from './notifier.ts';

const BATCH = 10_000;

export function indexNow(key: string, endpoint: string): Notifier {
  return {
    name: 'indexnow',
    secrets: [key],
    pending: (outbox, { root }, all) => outbox.pending({ removals: true, all }).filter((url) => url.startsWith(root)),
    async send(urls, { root }, context, settle) {
      const keyLocation = await findKeyFile(key, root, context);
      for (let at = 0; at < urls.length; at += BATCH) {
        const urlList = urls.slice(at, at + BATCH);
        const body = JSON.stringify({ host: new URL(root).host, key, keyLocation, urlList });
        const answer = await ask(context, endpoint, {
          method: 'POST',
          headers: { 'content-type': 'application/json; charset=utf-8' },
          body,
        });
        if (!isSuccess(answer)) throw refusal(`IndexNow did not take the URLs: ${answer.detail}. ${adviceFor(answer)}`);
        settle(urlList, true);
      }
    },
  };
}

function adviceFor({ status, json }: ApiAnswer): string {
  if (json.errorCode === 'SiteVerificationNotCompleted')
    return 'It has not verified the key yet, which can take hours. Run notify again later.';
  if (status === 403) return 'It could not confirm the key. Check that its crawlers may fetch the key file.';
  return status === 400 || status === 422 ? 'Check the key and --indexnow-endpoint.' : 'Run notify again later.';
}

/** A key file at the top of the host covers all of it; one in the site's root covers that folder. */
async function findKeyFile(key: string, root: string, { fetch, signal }: NotifyContext): Promise<string> {
  let problem = '';
  for (const folder of new Set([`${originOf(root)}/`, root])) {
    const url = `${folder}${key}.txt`;
    try {
      const { reply } = await fetchFollowing(fetch, url, { signal }, 5, (to) => isSameSite(url, to));
      const text = (await readSome(reply.body, 4096)).toString();
      if (reply.status === 200 && text.trim() === key) return url;
      problem =
        reply.status === 200 ? 'it holds something other than the key' : `it answers ${describeStatus(reply.status)}`;
    } catch (error) {
      signal.throwIfAborted();
      problem = failureOf(error).detail;
    }
  }
  throw refusal(
    `The IndexNow key file ${root}${key}.txt is not live: ${problem}. Make a file of that name that holds only the key, as with printf %s "$KEY" > "$KEY.txt", and deploy it.`,
  );
}
