import { CheerioCrawler, Configuration, LogLevel, log } from '@crawlee/cheerio';

log.setLevel(LogLevel.OFF);
let pages = 0;
const options = {
  minConcurrency: 16,
  maxConcurrency: 16,
  async requestHandler({ enqueueLinks }) {
    pages++;
    await enqueueLinks({ strategy: 'same-origin' });
  },
};
await new CheerioCrawler(options, new Configuration({ persistStorage: false })).run([process.argv[2]]);
console.log(pages);
