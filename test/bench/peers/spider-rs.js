import { Website } from '@spider-rs/spider-rs';

const website = new Website(process.argv[2]).build();
await website.crawl();
console.log(website.getLinks().length);
