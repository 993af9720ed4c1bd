import SitemapGenerator from 'sitemap-generator';

let pages = 0;
const generator = SitemapGenerator(process.argv[2], { filepath: './sitemap.xml', maxConcurrency: 16, interval: 1 });
generator.on('add', () => pages++);
generator.on('done', () => console.log(pages));
generator.start();
