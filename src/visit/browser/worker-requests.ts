// The requests of a shared worker, and of a worker that another worker starts, do not pass the tab of their page. They
// are caught for the whole browser, and handed to the tab whose browser context they come from.
import type { Browser, CDPSession } from 'playwright-core';
import { type PausedRequest, pauseRequests } from './paused.ts';

type Answer = (paused: PausedRequest) => Promise<void>;

const answersByBrowser = new WeakMap<Browser, Promise<Map<string, Answer>>>();

/** Returns the function that stops it. */
export async function answerWorkers(browser: Browser, contextId: string, answer: Answer): Promise<() => void> {
  const listening = answersByBrowser.get(browser) ?? browser.newBrowserCDPSession().then(listen);
  answersByBrowser.set(browser, listening);
  const answers = await listening;
  answers.set(contextId, answer);
  return () => void answers.delete(contextId);
}

async function listen(session: CDPSession): Promise<Map<string, Answer>> {
  const answers = new Map<string, Answer>();
  await pauseRequests(session, async (paused) => {
    // For a worker, the protocol gives the worker's own id in place of a frame's.
    const target = await session.send('Target.getTargetInfo', { targetId: paused.frameId }).catch(() => undefined);
    const { type, browserContextId = '' } = target?.targetInfo ?? {};
    const answer = type === 'worker' || type === 'shared_worker' ? answers.get(browserContextId) : undefined;
    await (answer ? answer(paused) : paused.reply(undefined));
  });
  return answers;
}
