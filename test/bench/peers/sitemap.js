// The streaming set-up that the package's own manual gives for more than 50,000 URLs.
import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { lineSeparatedURLsToSitemapOptions, SitemapAndIndexStream, SitemapStream } from 'sitemap';

let urls = 0;
const index = new SitemapAndIndexStream({
  limit: 50_000,
  getSitemapStream(i) {
    const part = new SitemapStream();
    return [`https://www.example.com/sitemap-${i}.xml`, part, part.pipe(createWriteStream(`sitemap-${i}.xml`))];
  },
});
const entries = lineSeparatedURLsToSitemapOptions(createReadStream(process.argv[2])).on('data', () => urls++);
await pipeline(entries, index, createWriteStream('sitemap.xml'));
console.log(urls);
