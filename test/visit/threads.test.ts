import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { pageReader } from '../../src/extract/page.ts';
import { threadedReader } from '../../src/visit/threads.ts';

const OPTIONS = {
  site: { crawled: 'https://shop.test/', public: 'https://shop.test/', stripParams: [] },
  facts: [],
};
const pageOf = (html: string) => ({ url: 'https://shop.test/', bytes: Buffer.from(html), contentType: 'text/html' });

test.skipIf(availableParallelism() < 2)('a thread reads as this one does, and outlives a page that fails', async () => {
  const { read, close } = await threadedReader(OPTIONS);
  onTestFinished(close);
  const html = `<title>Tea</title><a href=/a>${'<p>Leaf'.repeat(200_000)}`;
  const isReadElsewhere = async () => {
    const page = pageOf(html);
    expect(await read(page)).toEqual((await pageReader(OPTIONS))(pageOf(html)));
    return page.bytes.length === 0;
  };
  while (!(await isReadElsewhere())) await sleep(1);

  const links = Array.from({ length: 40_000 }, (_, i) => `<a href=${i}>`).join('');
  await expect(read(pageOf(`<base href=/${'x'.repeat(2000)}/>${links}`))).rejects.toThrow('32 million characters');
  expect(await isReadElsewhere()).toBe(true);
});

test.skipIf(availableParallelism() < 2)('a thread that dies is replaced', async () => {
  const started = [];
  const note = (worker) => started.push(worker);
  process.on('worker', note);
  onTestFinished(() => void process.off('worker', note));
  const { read, close } = await threadedReader(OPTIONS);
  onTestFinished(close);
  const untilReadElsewhere = async () => {
    for (;;) {
      const page = pageOf(`<title>Tea</title>${'<p>Leaf'.repeat(200_000)}`);
      expect((await read(page)).content.title).toBe('Tea');
      if (page.bytes.length === 0) return;
      await sleep(1);
    }
  };
  await untilReadElsewhere();
  const first = [...started];
  await Promise.all(first.map((worker) => worker.terminate()));
  await untilReadElsewhere();
  expect(started.length).toBeGreaterThan(first.length);
});
