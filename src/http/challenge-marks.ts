/** What each vendor writes into its challenge, in any language. Healthy pages load Imperva's script too, but they have links. */
const MARKS: readonly { readonly vendor: string; readonly mark: RegExp; readonly onlyWithoutLinks?: true }[] = [
  { vendor: 'Imperva', mark: /src=["']?\/_Incapsula_Resource/, onlyWithoutLinks: true },
  { vendor: 'Akamai', mark: /<meta[^<>]{0,100}refresh[^<>]{0,2200}bm-verify=/i },
  { vendor: 'Sucuri', mark: /sucuri_cloudproxy_js\s*=/, onlyWithoutLinks: true },
  { vendor: 'Anubis', mark: /<\w+\s(?:[^<>]{0,200}\s)?id=["']?anubis_challenge\b/ },
];

export function hasChallengeMark(html: string, hasLinks: boolean): boolean {
  return MARKS.some(({ mark, onlyWithoutLinks }) => !(onlyWithoutLinks && hasLinks) && mark.test(html));
}
