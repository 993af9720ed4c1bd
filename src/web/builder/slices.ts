/** A few milliseconds of work. */
const SLICE_BYTES = 1 << 16;

/** Lets the browser paint and take input. A timer would be slowed to one a second in a background tab. */
function pause(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

/** Hands out bytes a little at a time, each slice in a task of its own. */
export async function* slices(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    await pause();
    yield bytes.subarray(at, at + SLICE_BYTES);
  }
}
