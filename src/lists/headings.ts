// What a column's heading hints at. Each pattern is tried on the heading in lower case, without spaces or punctuation.

/** The names under which people and their tools export URLs. An earlier name beats a later one. */
export const URL_HEADINGS = 'url loc address urls pageurl toppages page pages link location 网址 链接'.split(' ');

export const HINTS = {
  url: /url|add?ress|link|网址|链接|地址/,
  /** Headings of URLs that are not the page's own address, such as that of its image. */
  otherUrl:
    /^(?!.*page(?:url|link|add?ress)).*(?:image|img|picture|logo|icon|thumb|photo|bild|video|download|sitemap|canonical|redirect|refer|parent|(?<!re)source|foundon|图片)|^(?:source|refer|parent|old|previous)/,
  lastmod: /lastmod|^(?:date|last)?modified$/,
  modified: /modif|updat|change|edited|änder|aktualis|[aà]jour|actualiz|измен|обнов|修改|更新|बदलाव/,
  date: /^date|date$|datum|fecha|дата|日期|तारीख/,
  /** Dates of crawling, creation, expiry and plans. */
  otherDate: new RegExp(
    [
      'crawl|fetch|scan|visit|access|seen|checked|indexed|discover|detected|explor|rastre|скан|обход|抓取|爬取|收录|クロール|क्रॉल',
      'creat|créa|créé|creaci|creado|criad|criaç|erstell|angelegt|added|publi|pubdate|posted|veröffentl|созда|публик|创建|发布|作成|प्रकाश',
      '^next|due$|duedate|planned|nächst|expir|until|validto|enddate|ablauf|gültig|caduc|venc|scaden|истеч|过期|到期|失效|有效期|期限|समाप्ति',
    ].join('|'),
  ),
  /** What rank trackers, search engines and analytics tools measure, besides traffic. */
  measure: new RegExp(
    [
      'rank|^pos$|posi[tczç]|pozi|pozyc|platzierung|позици|排名|順位|순위|रैंक',
      'impression|searchvol|suchvol|^volume$|^ctr$|^cpc$|backlinks|показы|展现|展示|表示回数',
      'users$|nutzer$|utilisateurs|usuarios|пользователи|用户数|访客|ユーザー数',
    ].join('|'),
  ),
  changefreq: /changefreq/,
  priority: /^(?:sitemap|page)?prio|优先级|приоритет|प्राथमिकता/,
  mobile: /^mobile(?:$|type)|移动类型|मोबाइलप्रकार/,
  status: /stat(?:u|o)|estado|http|response|respuesta|resposta|状态|ステータス|ответ|состояни/,
  /** A status, or just as well a product's number. */
  code: /^code$|^código|код/,
  type: /typ|tipo|mime|类型/,
  indexable: /^(?:is)?index(?:ab|ier)|^listed$/,
};

export function plainHeading(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\d]/gu, '');
}

export function isUrlHeading(heading: string): boolean {
  return URL_HEADINGS.includes(plainHeading(heading));
}
