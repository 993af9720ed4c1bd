// Holds the browser's requests until we answer them, over the DevTools protocol. Playwright's own routing does not see
// the request that follows a redirect.
import type { CDPSession } from 'playwright-core';
import type { PageRequest, Resource } from './resources.ts';

export interface PausedRequest {
  readonly request: PageRequest;
  readonly frameId: string;
  /** Undefined makes the request fail. */
  reply(resource: Resource | undefined): Promise<unknown>;
}

export async function pauseRequests(
  session: CDPSession,
  answer: (paused: PausedRequest) => Promise<void>,
): Promise<void> {
  session.on('Fetch.requestPaused', ({ requestId, request, resourceType: type, frameId }) => {
    const { url, method, headers, postDataEntries } = request;
    const parts = postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
    const reply: PausedRequest['reply'] = (resource) =>
      resource
        ? session.send('Fetch.fulfillRequest', {
            requestId,
            responseCode: resource.status,
            responsePhrase: '-',
            responseHeaders: resource.headers.map(([name, value]) => ({ name, value })),
            body: resource.body.toString('base64'),
          })
        : session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    // A request may outlast its page, or the tab.
    answer({ request: { url, method, headers, type, body: parts && Buffer.concat(parts) }, frameId, reply }).catch(
      () => {},
    );
  });
  await session.send('Fetch.enable');
}
