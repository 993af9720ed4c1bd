// Sites put nofollow on links that multiply, such as those to every file at every commit. With `--follow-nofollow` a
// crawl may therefore never end, so the user is shown where it grows.
import { grouped } from '../core/text.ts';
import { folderPatternOf } from '../url/shape.ts';

const FIRST_NOTICE_AT = 250;
const MAX_SHAPES = 5000;
const SHOWN = 3;

/**
 * Each time the number of visits has doubled, tells the user which shapes of URL were visited most since the last
 * notice.
 */
export class GrowthWatch {
  readonly #notice: (message: string) => void;
  readonly #shapes = new Map<string, number>();
  #visits = 0;
  #nextNoticeAt = FIRST_NOTICE_AT;

  constructor(notice: (message: string) => void) {
    this.#notice = notice;
  }

  noteVisit(url: string, queued: number): void {
    const shape = folderPatternOf(url);
    const times = this.#shapes.get(shape) ?? 0;
    if (times > 0 || this.#shapes.size < MAX_SHAPES) this.#shapes.set(shape, times + 1);
    if (++this.#visits < this.#nextNoticeAt || queued === 0) return;
    const most = [...this.#shapes].sort((a, b) => b[1] - a[1]).slice(0, SHOWN);
    this.#notice(
      `After --follow-nofollow, ${grouped(this.#visits)} URLs are done and ${grouped(queued)} wait. Growing most: ${most.map(([shape, n]) => `${shape} (${grouped(n)} more)`).join(', ')}. If those are not pages to list, stop and pass --exclude.`,
    );
    this.#shapes.clear();
    this.#nextNoticeAt = this.#visits * 2;
  }
}
