/** The names that a sitemap or its index may have, in any format. */
export function topFileNames(name: string): string[] {
  return ['xml', 'xml.gz', 'txt', 'txt.gz'].map((ending) => `${name}.${ending}`);
}

export function newsFileNames(name: string): string[] {
  return [`${name}-news.xml`, `${name}-news.xml.gz`];
}
