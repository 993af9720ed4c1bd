// Notices a site that has stopped showing its pages. Many similar answers in a row (a streak) are only a hint, since a
// closed section or a catalogue gives them too. To be sure, it requests again a page that was fine earlier in the run.

import { SitemapsmithError } from '../core/errors.ts';
import type { Failure, Outcome } from '../core/outcome.ts';
import { isBlocked, redirectTargetOf } from '../core/outcome.ts';
import { count, grouped } from '../core/text.ts';
import { describeAnswer } from '../core/verdict-text.ts';
import { ADVICE_BY_CAUSE } from '../http/fetch.ts';
import { Column } from '../store/column.ts';
import type { QueuedUrl } from '../store/urls.ts';
import { FAILED, FEWEST_ALIKE, isPageAt, type Marks, NOT_FOUND, redirectMark, type Sameness } from './sameness.ts';

/** One answer of this run. */
interface Seen extends QueuedUrl {
  readonly outcome: Outcome;
  readonly marks: Marks;
  /** Like `marks`, but with 0 for each mark that the URL already had in the previous run. */
  readonly newMarks: Marks;
  /** The previous run had an answer for it. */
  readonly isKnown: boolean;
  /** It was stored by an earlier attempt at this run, and the site may have been changed since. */
  readonly isOld: boolean;
}

/** Answers in a row that have one new mark. */
interface Streak {
  readonly mark: number;
  length: number;
  last: Seen;
}

const ASK_AFTER_ANSWERS = 50;
const RECENT_ANSWERS = 100;
/**
 * How many of the last answers `finish` looks at. Answers come out of order, so the last request's answer need not be
 * the very last.
 */
const LAST_ANSWERS = 16;
/** Beyond this many, only long streaks are remembered. */
const MAX_STREAKS = 1000;
const STREAKS_ASKED_ABOUT = 3;
/**
 * A wall that goes up just before the end of a run makes no streak. So one late answer with these words in its title or
 * redirect target is enough to check for an outage.
 */
const SOUNDS_LIKE_WALL =
  /log-?[io]n|sign[-_ ]?in|\bauth\b|\bsso\b|maintenance|back soon|right back|unavailable|wartung|维护/i;

/** The page's title, without the words that look like a request id. */
function plainTitleOf({ outcome }: Seen): string | undefined {
  return outcome.content?.title?.replace(/(?=[\w-]{6})[a-z_-]*\d[\w-]*/gi, '');
}

/**
 * Whether `other` is a new short page with as many words as `one`, but other marks. Marks ignore numbers, but not a
 * request id made of letters, so the two may still be the same wall.
 */
function mayDifferByAnId(one: Seen | undefined, other: Seen): boolean {
  const [text, otherText] = [one?.outcome.content, other.outcome.content];
  const areAlike = one?.marks.every((mark, i) => mark === other.marks[i]);
  return !other.isKnown && !areAlike && otherText?.shortText !== undefined && text?.words === otherText.words;
}

export class OutageWatch {
  readonly #sameness: Sameness;
  readonly #advice: string;
  readonly #recent: Seen[] = [];
  readonly #newMarksById = [new Column(), new Column()] as const;
  readonly #running: (Streak | undefined)[] = [];
  /** For each mark, the longest streak that could point to an outage. */
  readonly #streaks = new Map<number, Streak>();
  #firstPage: Seen | undefined;
  /** How many answers in a row may differ only in a request id. */
  #nearlyAlike = 0;

  /** `advice` ends the message of an outage. */
  constructor(sameness: Sameness, advice: string) {
    this.#sameness = sameness;
    this.#advice = advice;
  }

  /** `before` is what the URL gave in the previous run. Returns whether it is time for `check`. */
  note({ id, url }: QueuedUrl, outcome: Outcome, before: Outcome | undefined, isOld = false): boolean {
    const marks = this.#sameness.marksOf(url, outcome);
    const old = before ? this.#sameness.marksOf(url, before) : [];
    const newMarks: Marks = [marks[0] === old[0] ? 0 : marks[0], marks[1] === old[1] ? 0 : marks[1]];
    const answer = { id, url, outcome, marks, newMarks, isKnown: before !== undefined, isOld };
    this.#nearlyAlike = mayDifferByAnId(this.#recent.at(-1), answer) ? this.#nearlyAlike + 1 : 0;
    if (isPageAt(url, outcome) && (this.#firstPage?.isOld ?? true)) this.#firstPage = answer;
    return this.#addToStreaks(answer) || this.#nearlyAlike === FEWEST_ALIKE;
  }

  /** Adds an answer to the streaks. Returns whether one has become long enough to check for an outage. */
  #addToStreaks(answer: Seen): boolean {
    if (this.#recent.push(answer) > RECENT_ANSWERS) this.#recent.shift();
    let isTime = false;
    for (const [i, mark] of answer.newMarks.entries()) {
      this.#newMarksById[i]?.set(answer.id, mark);
      const running = this.#running[i];
      // Marks ignore numbers, so "Item 1" and "Item 2" share them. A URL that the previous run did not know therefore
      // continues a streak only if it has the same title as the last answer, or a known request id.
      const goesOn =
        running?.mark === mark &&
        (answer.isKnown ||
          plainTitleOf(running.last) === plainTitleOf(answer) ||
          this.#sameness.hasRequestId(answer.url, answer.outcome));
      const streak = goesOn ? running : { mark, length: 0, last: answer };
      this.#running[i] = Object.assign(streak, { length: streak.length + 1, last: answer });
      if (mark !== 0 && (streak.length > 1 || mark === FAILED)) this.#remember(streak);
      // A healthy catalogue may be one long streak, so check at 50 answers and then only each time the length doubles.
      isTime ||=
        mark !== 0 &&
        Number.isInteger(Math.log2(streak.length / ASK_AFTER_ANSWERS)) &&
        streak.length >= ASK_AFTER_ANSWERS;
    }
    return isTime;
  }

  /** At the end of a walk. Rejects with `outage` if the site is away. */
  async finish(): Promise<void> {
    for (const last of this.#recent.slice(-LAST_ANSWERS)) {
      const name = redirectTargetOf(last.url, last.outcome) ?? last.outcome.content?.title ?? '';
      if (last.isKnown || SOUNDS_LIKE_WALL.test(name))
        for (const mark of last.newMarks) if (mark !== 0) this.#remember({ mark, length: 1, last });
    }
    await this.check();
  }

  /** Rejects with `outage` if pages that were fine earlier in the run no longer are. */
  async check(): Promise<void> {
    await this.#findRequestIds();
    const streaks = [...this.#streaks.values()].sort((a, b) => b.length - a.length);
    let shown: Streak | undefined;
    // One page may fail by itself, so a second must agree.
    for (const { url, outcome } of streaks.length > 0 ? this.#witnesses().slice(0, 2) : []) {
      const now = await this.#sameness.source.askAgain(url, true);
      const marks = this.#sameness.marksOf(url, outcome);
      const gained = this.#sameness.marksOf(url, now).filter((mark) => !marks.includes(mark));
      const alike = streaks.find(({ mark }) => gained.includes(mark));
      if (!alike && isPageAt(url, now)) return;
      shown ??= alike ?? streaks[0];
    }
    if (!shown) return;
    const { length, last } = shown;
    const pages = length === 1 ? count(1, 'page') : `${grouped(length)} pages in a row`;
    throw this.outage(
      `${pages} ${describeAnswer(last.url, last.outcome)}, such as ${last.url}, and pages that were fine before no longer are.`,
      last.outcome,
    );
  }

  outage(evidence: string, failure: Failure): SitemapsmithError {
    const cause = isBlocked(failure)
      ? ADVICE_BY_CAUSE[failure.cause ?? 'challenge']
      : 'The site is down, or is blocking the crawl.';
    return new SitemapsmithError('outage', `${evidence} ${cause} ${this.#advice}`);
  }

  /**
   * Finds walls that have gone again, by requesting one URL of each of the longest streaks. If it now gives a real
   * page, the ids of all answers with that streak's mark are returned, to be requested again.
   */
  async behindPassedWalls(): Promise<number[]> {
    const streaks = [...this.#streaks.values()]
      .filter(({ mark, length, last }) => (last.isKnown ? length >= 2 : length >= 3 && mark !== NOT_FOUND))
      .sort((a, b) => b.length - a.length)
      .slice(0, STREAKS_ASKED_ABOUT);
    const ids: number[] = [];
    for (const last of new Set(streaks.map((streak) => streak.last))) {
      const now = await this.#sameness.source.askAgain(last.url);
      for (const { mark } of streaks.filter((streak) => streak.last === last)) {
        if (!isPageAt(last.url, now) || this.#sameness.marksOf(last.url, now).includes(mark)) continue;
        this.#streaks.delete(mark);
        for (const column of this.#newMarksById) for (const id of column.idsWith(mark)) ids.push(id);
      }
    }
    return ids;
  }

  /**
   * The ids of the recent answers that differ from the previous run's. A site that is going down may answer wrongly
   * without making a streak, so a resumed run requests these again.
   */
  recentNews(): number[] {
    return this.#recent.filter(({ newMarks }) => newMarks.some(Boolean)).map(({ id }) => id);
  }

  /** Once a request id is known, the recent answers that differ only in it have the same marks, and so make a streak. */
  async #findRequestIds(): Promise<void> {
    if (this.#nearlyAlike < FEWEST_ALIKE) return;
    const answers = this.#recent
      .slice(-this.#nearlyAlike)
      .map(({ url, outcome }) => ({ url, end: url, status: 0, outcome }));
    if (!(await this.#sameness.findRequestIds(answers, FEWEST_ALIKE / 2))) return;
    this.#running.length = 0;
    for (const answer of this.#recent.splice(0)) {
      const marks = this.#sameness.marksOf(answer.url, answer.outcome);
      this.#addToStreaks(answer.isKnown ? answer : { ...answer, marks, newMarks: marks });
    }
  }

  #remember(streak: Streak): void {
    const longest =
      this.#streaks.get(streak.mark)?.length ?? (this.#streaks.size < MAX_STREAKS ? 0 : ASK_AFTER_ANSWERS - 1);
    if (streak.length > longest) this.#streaks.set(streak.mark, streak);
  }

  /** The pages to request again: those that were fine, the latest first. One that others redirect to may be the wall itself, and is passed over. */
  #witnesses(): Seen[] {
    const redirects = new Set([...this.#streaks.keys(), ...this.#recent.map(({ marks }) => marks[0])]);
    const first = this.#firstPage;
    const mayTestify = (answer: Seen): boolean =>
      answer !== first &&
      answer.isOld === first?.isOld &&
      isPageAt(answer.url, answer.outcome) &&
      !redirects.has(redirectMark(answer.url));
    const pages = this.#recent
      .filter(mayTestify)
      .reverse()
      .concat(first ?? []);
    const marksInStreaks = ({ newMarks }: Seen): number => newMarks.filter((mark) => this.#streaks.has(mark)).length;
    const fewest = Math.min(1, ...pages.map(marksInStreaks));
    return pages.filter((answer) => marksInStreaks(answer) === fewest);
  }
}
