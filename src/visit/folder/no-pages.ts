/** HTML files that a build holds for the host or for a service, and not for visitors. Each is matched against the file's path. */
const NO_PAGES: readonly { readonly what: string; readonly path: RegExp }[] = [
  { what: 'an error page', path: /\/(?:404|50x|[45]xx)\.\w+$|^(?:\/[a-z]{2}(?:-\w+)?|\/errors?)?\/[45]\d\d\.\w+$/ },
  {
    what: 'an error page, also for one language',
    path: /^(?:\/[a-z]{2}(?:-\w+)?)?\/(?:40[134]|410|50[0x3])\/index\.html$/,
  },
  { what: "Next's error page", path: /\/_(?:not-found|global-error|error)(?:\/index)?\.html$/ },
  { what: 'the shell of a single-page app, as Nuxt and SvelteKit write it', path: /^\/200\.html$/ },
  { what: "Gatsby's shell and slices", path: /^\/(?:offline-plugin-app-shell-fallback|_gatsby)\// },
  {
    what: 'proof of ownership, by its name',
    path: /^\/(?:(?:google|yandex_|naver|pinterest-)[\da-f]{5,}|baidu_verify_[\w-]+|ByteDanceVerify|zohoverify\/\w+)\.html$/,
  },
  { what: "proof of ownership, as Meta's", path: /^\/(?=\D*\d)[a-z\d]{30}\.html$/ },
];

export function isNoPage(path: string): boolean {
  return NO_PAGES.some((row) => row.path.test(path));
}
