// Notices a site that has stopped showing its pages: it fails, or gives every URL the same sign-in or maintenance page.
// Answers are compared in the order of their requests. Failures are retried, so they end later than the pages around
// them, and would seem to come together in the order of ending.
import { SitemapsmithError } from '../errors.ts';
import type { Outcome } from '../model.ts';
import type { QueuedUrl } from '../store/urls.ts';
import { count, grouped } from '../text.ts';
import type { Warning } from '../warnings.ts';
import { type Symptom, symptomsOf } from './symptoms.ts';

interface Answer extends QueuedUrl {
  readonly symptoms: readonly Symptom[];
  readonly wasListed: boolean;
  /** The symptoms that it did not have in the last run. */
  readonly gained: readonly Symptom[];
  /** The site was found healthy while this was one of a row. */
  isCleared: boolean;
}

interface Row {
  readonly symptom: Symptom;
  readonly answers: readonly Answer[];
}

const PAGES_IN_A_ROW = 50;
/** A row this long is asked about at the end, in case a wall came and went. */
const SHORT_ROW = 3;
const MAX_ROWS_RECHECKED = 3;
/** So many listed pages that become one thing are worth a warning, though not an outage. */
const MANY_REPLACED = 10;
const REMEMBERED = 5000;
/** A site that is going down may answer wrongly in ways that form no row, so a resumed run asks for these again too. */
const DOUBTFUL_BEFORE_A_ROW = 20;

const has = (symptoms: readonly Symptom[], { key }: Symptom): boolean => symptoms.some((one) => one.key === key);

export class OutageWatch {
  readonly #ask: (url: string) => Promise<Outcome>;
  readonly #advice: string;
  readonly #listedInARow: number;
  readonly #answers = new Map<number, Answer>();
  readonly #rows = new Map<string, Row>();
  #next = 0;
  #first: Answer | undefined;
  #passedWall: readonly Answer[] = [];

  /**
   * `ask` requests a URL once more. `advice` ends the message of an outage. Where a run asks for only `percentAsked` of the listed
   * pages, a shorter row of them stands for as many.
   */
  constructor(ask: (url: string) => Promise<Outcome>, advice: string, percentAsked = 100) {
    this.#listedInARow = Math.max(MANY_REPLACED, (PAGES_IN_A_ROW * percentAsked) / 100);
    this.#ask = ask;
    this.#advice = advice;
  }

  /** Returns the place of a request that begins. */
  enter(): number {
    this.#answers.delete(this.#next - REMEMBERED);
    return this.#next++;
  }

  /** A resumed run may ask for no sound page before it meets a row, so one that it had stored serves as the witness. */
  noteStored({ id, url }: QueuedUrl, outcome: Outcome): void {
    if (outcome.kind === 'page')
      this.#first ??= { id, url, symptoms: symptomsOf(url, outcome), wasListed: false, gained: [], isCleared: false };
  }

  /** `listedAs` is what the URL gave in the last run, if that listed it. Rejects with `outage`. */
  async note(place: number, { id, url }: QueuedUrl, outcome: Outcome, listedAs: Outcome | undefined): Promise<void> {
    const symptoms = symptomsOf(url, outcome);
    const isAsBefore =
      !listedAs ||
      (outcome.content?.fingerprint === listedAs.content?.fingerprint &&
        outcome.kind === listedAs.kind &&
        !outcome.content?.refresh);
    const gained = isAsBefore ? [] : symptoms.filter((symptom) => !has(symptomsOf(url, listedAs), symptom));
    const answer = { id, url, symptoms, wasListed: listedAs !== undefined, gained, isCleared: false };
    this.#answers.set(place, answer);
    if (symptoms[0]?.kind === 'page') this.#first ??= answer;

    for (const symptom of gained) {
      // A whole section may be deleted at once, and that is no outage.
      const listed =
        symptom.kind === 'missing'
          ? []
          : this.#rowAt(place, (one) => (one.wasListed ? has(one.gained, symptom) : undefined));
      if (listed.length >= this.#listedInARow) throw this.#outage({ symptom, answers: listed });
    }
    for (const symptom of listedAs ? gained : symptoms) {
      const answers = this.#rowAt(
        place,
        (one) => !one.isCleared && has(one.wasListed ? one.gained : one.symptoms, symptom),
      );
      if (answers.length >= SHORT_ROW) this.#remember({ symptom, answers });
      if (answers.length >= PAGES_IN_A_ROW) await this.#check({ symptom, answers });
    }
  }

  /** Looks into the rows that were too short to stop the crawl. Rejects with `outage`. */
  async finish(): Promise<Warning[]> {
    // The pages that a wall redirects to come last.
    const last = [1, 2, 3]
      .flatMap((back) => this.#rowsEndingAt(this.#next - back))
      .find(({ symptom, answers }) => {
        const isNews = answers[0]?.wasListed
          ? symptom.kind !== 'page' || answers.length > 1
          : symptom.kind !== 'missing' && answers.length > 1;
        return !symptom.isWarnedOf && (symptom.soundsLikeWall || isNews);
      });
    if (last) await this.#check(last);

    const rows = [...this.#rows.values()].sort((a, b) => b.answers.length - a.answers.length);
    for (const row of rows.slice(0, MAX_ROWS_RECHECKED)) {
      const { url } = row.answers[0] as Answer;
      const now = symptomsOf(url, await this.#ask(url));
      if (has(now, row.symptom) || now[0]?.kind !== 'page') continue;
      this.#passedWall = row.answers;
      throw this.#outage(row);
    }
    return rows
      .filter(
        ({ symptom, answers }) =>
          (symptom.kind === 'page' || symptom.kind === 'redirect') &&
          answers.filter((one) => one.wasListed).length >= MANY_REPLACED,
      )
      .slice(0, 1)
      .map((row) => ({
        code: 'pages-replaced',
        message: `${describeRow(row)}, though the last run listed them. If that is not meant, fix the site and crawl again.`,
      }));
  }

  /** The ids of the visits that a resumed run must not trust, and whether those are all that this run made. */
  doubtful(): { ids: number[]; isAll: boolean } {
    const ids = this.#passedWall.map(({ id }) => id);
    let place = this.#next - 1;
    for (let sound = 0; place >= 0 && sound < DOUBTFUL_BEFORE_A_ROW; place--) {
      const answer = this.#answers.get(place);
      if (answer) ids.push(answer.id);
      const isOdd =
        !answer || answer.gained.length > 0 || this.#rowsEndingAt(place).some(({ answers }) => answers.length > 1);
      sound = isOdd && place > this.#next - REMEMBERED ? 0 : sound + 1;
    }
    return { ids, isAll: place < 0 };
  }

  /** A page that was fine earlier in this run tells a wall from one closed section of a healthy site. */
  async #check(row: Row): Promise<void> {
    for (const answer of row.answers) answer.isCleared = true;
    const isWitness = ({ symptoms }: Answer): boolean => symptoms[0]?.kind === 'page' && !has(symptoms, row.symptom);
    const answers = [...(this.#first ? [this.#first] : []), ...this.#answers.values()];
    const witness = answers.slice(0, answers.lastIndexOf(row.answers[0] as Answer)).findLast(isWitness);
    if (!witness) return;
    const now = symptomsOf(witness.url, await this.#ask(witness.url));
    const isWalledOff = now[0]?.kind === 'failure' || (now[0]?.kind === 'redirect' && now[0].soundsLikeWall);
    if (has(now, row.symptom) || isWalledOff) throw this.#outage(row);
  }

  #remember(row: Row): void {
    const { key, kind, isWarnedOf } = row.symptom;
    const longest = this.#rows.get(key)?.answers.length ?? (this.#rows.size < 1000 ? 0 : PAGES_IN_A_ROW);
    if (!isWarnedOf && (kind !== 'missing' || row.answers[0]?.wasListed) && row.answers.length > longest)
      this.#rows.set(key, row);
  }

  #rowsEndingAt(place: number): Row[] {
    const answer = this.#answers.get(place);
    return ((answer?.wasListed ? answer.gained : answer?.symptoms) ?? []).map((symptom) => ({
      symptom,
      answers: this.#rowAt(place, (one) => has(one.symptoms, symptom)),
    }));
  }

  /** The answers around a place for which `belongs` holds, in order. It gives nothing for one that is to be passed over. */
  #rowAt(place: number, belongs: (answer: Answer) => boolean | undefined): Answer[] {
    const walk = (from: number, step: number): Answer[] => {
      const found: Answer[] = [];
      for (let at = from; found.length < PAGES_IN_A_ROW; at += step) {
        const answer = this.#answers.get(at);
        const isIn = answer ? belongs(answer) : false;
        if (isIn === false) break;
        if (isIn) found.push(answer as Answer);
      }
      return found;
    };
    return walk(place, -1)
      .reverse()
      .concat(walk(place + 1, 1));
  }

  #outage(row: Row): SitemapsmithError {
    const cause = row.symptom.advice ?? 'The site is down, or is blocking the crawl.';
    return new SitemapsmithError('outage', `${describeRow(row)}. ${cause} ${this.#advice}`);
  }
}

function describeRow({ symptom, answers }: Row): string {
  const pages = answers.length === 1 ? count(1, 'page') : `${grouped(answers.length)} pages in a row`;
  return `${pages} ${symptom.describe()}, such as ${answers[0]?.url}`;
}
