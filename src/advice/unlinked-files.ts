import { count, some } from '../text.ts';
import { pathOf } from '../url/normalise.ts';
import { unlinkedFiles } from '../visit/folder.ts';
import type { Advice } from './advice.ts';

export const unlinkedFilesAdvice: Advice = ({ crawled: { site, root, pages }, target: { folder } }) => {
  const wasMet = (url: string): boolean => !url.startsWith(root) || pages.byUrl(url) !== undefined;
  const paths = folder ? unlinkedFiles(folder, site, wasMet).map(pathOf) : [];
  if (paths.length === 0) return undefined;
  return {
    code: 'unlinked-files',
    message: `No link reaches ${count(paths.length, 'HTML file')}: ${some(paths)}. Pass --all-files to start from every file.`,
  };
};
