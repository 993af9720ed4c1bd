import { restrictionsOf } from '../crawl/judge/verdict.ts';
import { count, some } from '../text.ts';
import { pathOf } from '../url/normalise.ts';
import type { Advice, Situation, Suggester } from './advice.ts';

/** Names only the files that `--all-files` would list. */
function unlinkedPaths({ crawled: { folder, root, pages }, settings: { engine, ignoreNoindex } }: Situation): string[] {
  const paths: string[] = [];
  for (const { url, content } of folder?.unlinkedPages((url) => pages.byUrl(url) !== undefined) ?? []) {
    const { noindex } = restrictionsOf({ content }, { engine, ignoreNoindex, nowMs: Date.now() });
    if (url.startsWith(root) && !noindex && (content?.canonicals?.[0] ?? url) === url) paths.push(pathOf(url));
  }
  return paths;
}

export const unlinkedFilesAdvice: Advice = (situation) => {
  const paths = unlinkedPaths(situation);
  if (paths.length === 0) return undefined;
  return {
    code: 'unlinked-files',
    message: `No link reaches ${count(paths.length, 'HTML file')}: ${some(paths)}. Pass --all-files to start from every file.`,
    options: { allFiles: true },
  };
};

export const allFilesSuggester: Suggester = (trial) => {
  const paths = unlinkedPaths(trial);
  const reason = `adds ${count(paths.length, 'page')} that no link leads to: ${some(paths)}`;
  return paths.length > 0 ? { options: { allFiles: true }, reason } : undefined;
};
