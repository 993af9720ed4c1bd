import type { Warning } from '../../core/warnings.ts';
import type { PreviousRun } from '../../history/previous-run.ts';
import type { CrawlingSettings } from '../../options/commands.ts';
import type { PageCounts } from '../../store/pages.ts';
import type { Crawled } from '../crawled.ts';

/** What advice is drawn from. */
export interface Situation extends PageCounts {
  readonly crawled: Crawled;
  readonly settings: CrawlingSettings;
  readonly previous: PreviousRun;
}

/** Gives the words of a warning, alone or with the options that it advises. Gives nothing when it does not apply. */
export type Advice = (situation: Situation) => string | Omit<Warning, 'code'> | undefined | false;
