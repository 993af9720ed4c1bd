import type { Suggester } from '../advice/advice.ts';
import { seedsSuggester } from '../advice/existing-sitemap.ts';
import { stripParamSuggester } from '../advice/idle-parameters.ts';
import { renderSuggester } from '../advice/needs-javascript.ts';
import { leanSuggester } from '../advice/paging.ts';
import { allFilesSuggester } from '../advice/unlinked-files.ts';
import { excludeSuggester } from '../advice/wasted-requests.ts';
/**
 * What `init` looks for. It goes on to a later stage only once the earlier ones have nothing new, since an exclusion is proven
 * on the pages that the other options list.
 */
export const SUGGESTER_STAGES: readonly (readonly Suggester[])[] = [
  [renderSuggester],
  [leanSuggester, seedsSuggester, allFilesSuggester],
  [stripParamSuggester, excludeSuggester],
];
