// Words that change although nobody has edited the page.

const anyOf = (...choices: string[]): string => `(?:${choices.join('|').replaceAll(' ', '\\s+')})`;

/** The stems of seconds, minutes, hours, days, weeks, months and years. */
const UNIT = `${anyOf(
  'se[cgk]|min|hour|hr|day|week|month|mo|year|yr',
  'stunde|std|tag|woche|jahr|heure|jour|sema|ans?\\b|hora|d[ií]a|m[eê]s|a[ñn]o',
  'or[ae]|giorn|settiman|ann[oi]|uur|uren|dag|weken|maand|jaar|jaren|timm|veck|månad|år',
  'секунд|минут|час|д[ен]|недел|месяц|год|лет|godzin|dz?[ni]|ty[dg]|miesi|rok|lat',
  'saniye|dakika|saat|gün|hafta|ay|yıl|detik|menit|jam|hari|minggu|bulan|tahun|सेकंड|मिनट|घंट|दिन|सप्ताह|हफ़्त|माह|महीन|वर्ष|साल',
)}[^\\s\\d]{0,7}`;
const AGO = `${anyOf('ago|geleden|fa|atrás|sedan|temu|önce|(?:yang )?lalu|назад|पहले')}(?![a-z])`;
const ROUGHLY = `(?:${anyOf('about|over|almost|less than|etwa|environ|cerca de')}\\s+)?`;
const ONE = anyOf("an?|one|a few|eine[mr]|wenigen|un[aeo']?|quelques|uma?|een");
/** A whole number, or one such as 1.2k. Never a price. */
const NUMBER =
  '(?<![$€£¥₹]\\s?|[\\d.,])(?:\\d+(?:[.,]\\d+)?\\s?(?:[km]\\b|万)|\\d{1,3}(?:[.,\\s]\\d{2,3}){0,3}[.,\\s]\\d{3}|\\d+)';
/** Singular words are counters only after 0 or 1. After another number they start something else, as in "42 View details". */
const ONE_COUNTED = anyOf('(?:page ?)?view|like|comment|aufruf|vue');
const COUNTED = anyOf(
  '(?:page ?)?views|likes|hits|reads|comments|aufrufe|vues|j.aime|visitas|vistas|visualiza[cçz]\\S+|me gusta|curtidas',
  'weergaven|просмотр\\S*|лайк\\S*|[次人]?(?:浏览|阅读|观看|点赞|点击|閲覧)(?:量|数|次数)?',
);

const RESTLESS = new RegExp(
  [
    `\\b${ROUGHLY}(?:\\d+\\s*(?:${UNIT}|[smhdwy])|${ONE}\\s*${UNIT})\\s+${AGO}`,
    `\\b${anyOf('vor|il y a|hace|há')}\\s+${ROUGHLY}(?:\\d+|${ONE})\\s*${UNIT}`,
    `\\d+\\s*(?:秒|分钟|分鐘|分|小时|小時|時間|天|日|周|週間?|[个個かヶ]月|年|초|분|시간|일|주|개월|년)\\s*[前전]`,
    `\\b${anyOf('just now|yesterday|last (?:week|month|year)|gerade eben|gestern|ayer|ontem|ieri')}\\b|刚刚|昨天|昨日|вчера`,
    `(?:${NUMBER}\\s*${COUNTED}|(?<![\\d.,$€£¥₹])[01]\\s*${ONE_COUNTED})(?![a-z]|\\s+(?:of|on|from|to)\\b)`,
    `${COUNTED}\\s*[:：(（]\\s*${NUMBER}`,
    `\\b${anyOf('viewed|read|accessed|liked')}\\s+${NUMBER}\\s*times?`,
  ].join('|'),
  'gi',
);
/** Every phrase above holds one of these. They start with few different characters, which makes the search for them quick. */
const SIGN = new RegExp(
  [
    `[\\s(]${anyOf('ago\\b|geleden|fa\\b|atrás|sedan|temu|önce|lalu|vor |y a |hace |há |just n|yesterday|last [wmy]|eben|gestern|ayer|ontem|ieri')}`,
    `\\d(?:\\s?[km万]?\\s*(?:${COUNTED}|${ONE_COUNTED}|time)|(?<=[:：(（]\\s*\\d)(?<=${COUNTED}\\s*.\\s*\\d))`,
    'назад|вчера|पहले|[前전刚昨]',
  ].join('|'),
  'gi',
);
/** How many characters before a match of SIGN a phrase may start. */
const REACH = 40;

/** Takes out view and like counters, and relative times such as "3 days ago". */
export function withoutRestlessText(text: string): string {
  let kept = '';
  let from = 0;
  SIGN.lastIndex = 0;
  for (let sign = SIGN.exec(text); sign; sign = SIGN.exec(text)) {
    const start = Math.max(from, sign.index - REACH);
    const near = text.slice(start, sign.index + 3 * REACH);
    SIGN.lastIndex = Math.max(SIGN.lastIndex, sign.index + REACH);
    for (const { 0: phrase, index } of near.matchAll(RESTLESS)) {
      // A phrase that begins later may be cut off in `near`. A later match of SIGN finds it whole.
      if (start + index >= sign.index + REACH) break;
      kept += text.slice(from, start + index);
      from = start + index + phrase.length;
    }
  }
  return kept + text.slice(from);
}

/** The heading of a block of related, recommended or recent items. */
export const ASIDE_HEADING = new RegExp(
  `^${anyOf(
    'related|recommended for you|recently viewed(?: \\w+)?|read next|most (?:read|popular)|you (?:may|might) also (?:like|enjoy)|customers also \\w+',
    '(?:related|recommended|recent|latest|popular|trending|similar|more) (?:blog )?(?:posts?|articles?|products?|items|stories|news|comments|videos|content)',
    '(?:ähnliche|verwandte|neueste|empfohlene) (?:artikel|beiträge|produkte)|das könnte .{3,30}',
    '(?:articles|produits) (?:similaires|récents|liés)|vous aimerez .{3,20}|(?:artículos|productos|artigos|produtos) relacionados|entradas recientes',
    '(?:articoli|prodotti) (?:correlati|recenti)|похожие \\S+|(?:相关|最新|热门|推荐)(?:文章|推荐|阅读|商品|产品)|猜你喜欢|関連記事',
  )}[\\s:：.…]*$`,
  'i',
);
