// The HTML files that a build holds for the host or for a service, and not for visitors.

import { STATUS_CODES } from 'node:http';
import type { Content } from '../../core/outcome.ts';

/** Each is matched against the file's path. */
const NO_PAGES: readonly { readonly what: string; readonly path: RegExp }[] = [
  {
    what: 'an error page, also for one language',
    path: /^(?:\/[a-z]{2}(?:-\w+)?)?\/404\.\w+$|\/(?:50x|[45]xx)(?:\/index)?\.\w+$/,
  },
  { what: "Next's error page", path: /\/_(?:not-found|global-error|error)(?:\/index)?\.html$/ },
  { what: "Gatsby's shell and slices", path: /^\/(?:offline-plugin-app-shell-fallback|_gatsby)\// },
  {
    what: 'proof of ownership, by its name',
    path: /^\/(?:(?:google|yandex_|naver|pinterest-)[\da-f]{5,}|baidu_verify_[\w-]+|ByteDanceVerify|zohoverify\/\w+)\.html$/,
  },
  { what: "proof of ownership, as Meta's", path: /^\/(?=\D*\d)[a-z\d]{30}\.html$/ },
];

const NUMBERED = /^(.*\/)(\d+)(?:\/index)?\.\w+$/;
/** The names that hosts look for. 200 is the shell of a single-page app. */
const USUAL_STATUS_PAGE =
  /\/404\.\w+$|^\/200\.html$|^(?:\/[a-z]{2}(?:-\w+)?|\/errors?)?\/(?:40[0-5]|410|42[29]|50[0-4])(?:\/index)?\.\w+$/;

/** Takes the paths of all HTML files, and what the home page says. Returns the test for one file and what it says. */
export function noPageTest(
  files: readonly string[],
  home: Content | undefined,
): (file: string, content: Content | undefined) => boolean {
  // 404.html is a real page in a folder of numbered pages, such as a comic's, which also has numbers that are no error codes.
  const foldersOfSeries = new Set(
    files.flatMap((file) => {
      const [, folder, number = ''] = NUMBERED.exec(file) ?? [];
      return folder !== undefined && number.length <= 3 && !USUAL_STATUS_PAGE.test(`/${number}.html`) ? folder : [];
    }),
  );
  return (file, content) => {
    if (NO_PAGES.some(({ path }) => path.test(file))) return true;
    const { title = '', isShell, words } = content ?? {};
    // An app's fallback is a shell that stands for no page in particular.
    if (isShell && !words && (title === '' || (title === home?.title && !home.isShell))) return true;
    const [, folder = '', number = ''] = NUMBERED.exec(file) ?? [];
    const status = Number(number) >= 400 ? STATUS_CODES[number]?.toLowerCase() : undefined;
    if (status && (title.toLowerCase().includes(status) || /\berror\b/i.test(title))) return true;
    return USUAL_STATUS_PAGE.test(file) && !foldersOfSeries.has(folder);
  };
}
