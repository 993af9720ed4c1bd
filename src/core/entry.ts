// What a sitemap says about one URL.

export const CHANGEFREQS = ['always', 'hourly', 'daily', 'weekly', 'monthly', 'yearly', 'never'] as const;
export type Changefreq = (typeof CHANGEFREQS)[number];

/** Baidu's kinds of mobile page. `plain` is the tag without a type. */
export const MOBILE_TYPES = ['plain', 'mobile', 'pc,mobile', 'htmladapt'] as const;
export type MobileType = (typeof MOBILE_TYPES)[number];

export interface Alternate {
  readonly hreflang: string;
  readonly href: string;
}

/** A video needs `contentLoc` or `playerLoc`. */
export interface Video {
  readonly thumbnailLoc: string;
  readonly title: string;
  readonly description: string;
  readonly contentLoc?: string;
  readonly playerLoc?: string;
  readonly durationSeconds?: number;
  readonly publicationDate?: string;
}

export interface NewsArticle {
  readonly publication: string;
  readonly language: string;
  readonly publicationDate: string;
  readonly title: string;
}

/** All that the generator knows about one URL. */
export interface Entry {
  readonly loc: string;
  readonly lastmod?: string;
  readonly changefreq?: Changefreq;
  readonly priority?: number;
  readonly mobile?: MobileType;
  readonly alternates?: readonly Alternate[];
  readonly images?: readonly string[];
  readonly videos?: readonly Video[];
  readonly news?: NewsArticle;
}

/** The kinds of extension, by the names of the options that write them. */
export const EXTENSION_NAMES = ['hreflang', 'images', 'videos', 'news'] as const;
export type ExtensionName = (typeof EXTENSION_NAMES)[number];

/** The extensions of an entry in someone's sitemap. Of a news article it is only noted that there is one. */
export interface Extensions {
  readonly hreflang?: readonly Alternate[] | undefined;
  readonly images?: readonly string[] | undefined;
  readonly videos?: readonly Video[] | undefined;
  readonly news?: true | undefined;
}

/** An entry as a program may give it. */
export interface EntryInput extends Omit<Entry, 'lastmod'> {
  readonly lastmod?: string | Date;
}

/** Returns the entry to write, or null to drop the URL. */
export type TransformEntry = (entry: Entry) => EntryInput | null | Promise<EntryInput | null>;
