import type { NewsArticle } from '../../core/entry.ts';
import type { Fact, ParsedPage } from '../fact.ts';
import { textOf } from '../json-ld.ts';
import { query } from '../query.ts';

const LANGUAGE = query('html[lang]');

/** Whether an article is complete and recent is judged when the sitemap is written. */
export const news: Fact<Partial<NewsArticle>> = { name: 'news', queries: [LANGUAGE], read: readNews };

function readNews(page: ParsedPage): Partial<NewsArticle> | undefined {
  const article = page.jsonLd.find(
    ({ types, depth }) => depth === 0 && types.some((type) => /Article$|BlogPosting$/.test(type)),
  )?.fields;
  const publicationDate = textOf(article?.datePublished) ?? page.meta('article:published_time');
  if (!publicationDate) return undefined;
  const publisherId = textOf(article?.publisher, '@id');
  const publisher = page.jsonLd.find(
    ({ fields }) => publisherId && fields['@id'] === publisherId && fields.name,
  )?.fields;
  return {
    publication: textOf(publisher ?? article?.publisher, 'name') ?? page.meta('og:site_name'),
    language:
      textOf(article?.inLanguage, 'alternateName') ?? page.select(LANGUAGE)[0]?.attribs.lang ?? page.meta('og:locale'),
    publicationDate,
    title: textOf(article?.headline ?? article?.name) ?? page.meta('og:title') ?? page.title,
  };
}
