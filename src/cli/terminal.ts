import type { Progress } from '../core/model.ts';
import { count, grouped, printable, shorten } from '../core/text.ts';
import type { Warning } from '../core/warnings.ts';
import { jsonPieces } from './json-pieces.ts';

interface Stream {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string | Uint8Array): unknown;
}

interface Verbosity {
  readonly quiet: boolean;
  readonly verbose: boolean;
}

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;
export type Paint = (style: keyof typeof CODES, text: string) => string;

const WRITE_CHARACTERS = 1 << 16;
const LIVE_EVERY_MS = 100;
const PLAIN_EVERY_MS = 10_000;
const MAX_URL_CHARS = 120;
const URL_END_CHARS = 30;

/** Cuts the middle out of each long URL, since its two ends tell it from others. */
export function withShortUrls(text: string): string {
  return text.replace(/https?:\/\/\S+/g, (url) =>
    url.length > MAX_URL_CHARS ? shorten(url, MAX_URL_CHARS - URL_END_CHARS) + url.slice(-URL_END_CHARS) : url,
  );
}

/** All that the command prints goes through here. What comes from a site must pass `printable` before it is painted. */
export class Terminal {
  verbosity: Verbosity = { quiet: false, verbose: false };
  /** For standard output. */
  readonly paint: Paint;
  readonly #paintError: Paint;
  readonly #stdout: Stream;
  readonly #stderr: Stream;
  readonly #env: NodeJS.ProcessEnv;
  readonly #prefix: string;
  readonly #canRedraw: boolean;
  #startedAt = 0;
  #shownAt = 0;
  #isLineLive = false;

  constructor(stdout: Stream, stderr: Stream, env: NodeJS.ProcessEnv, prefix = '') {
    const painter =
      (stream: Stream): Paint =>
      (style, text) =>
        stream.isTTY && !env.NO_COLOR && env.TERM !== 'dumb' ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
    this.#stdout = stdout;
    this.#stderr = stderr;
    this.#env = env;
    this.#prefix = prefix;
    this.paint = painter(stdout);
    this.#paintError = painter(stderr);
    this.#canRedraw = Boolean(stderr.isTTY) && env.TERM !== 'dumb';
  }

  /** A terminal for one site of several, which names it in each notice, warning, error and line of progress. */
  forSite(site: string): Terminal {
    const terminal = new Terminal(this.#stdout, this.#stderr, this.#env, `${printable(site)}: `);
    terminal.verbosity = this.verbosity;
    return terminal;
  }

  result(text: string): void {
    this.endProgress();
    this.#stdout.write(`${text}\n`);
  }

  json(value: unknown, indent = 2): void {
    this.endProgress();
    let text = '';
    for (const piece of jsonPieces(value, indent)) {
      // JSON.stringify leaves these as they are, and a terminal acts on them.
      text += piece.replace(
        /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
        (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
      );
      if (text.length < WRITE_CHARACTERS) continue;
      // What a slow pipe has not taken yet waits in memory, and as bytes it is not on the heap.
      this.#stdout.write(Buffer.from(text));
      text = '';
    }
    this.result(text);
  }

  aside(text: string): void {
    this.endProgress();
    this.#stderr.write(`${text}\n`);
  }

  notice(message: string): void {
    if (!this.verbosity.quiet) this.aside(this.#prefix + printable(message));
  }

  warning({ code, message }: Warning): void {
    this.aside(
      `${this.#paintError('yellow', `warning (${code}):`)} ${this.#prefix}${printable(withShortUrls(message)).replaceAll('\n', '\n  ')}`,
    );
  }

  error(message: string): void {
    this.aside(`${this.#paintError('red', 'error:')} ${this.#prefix}${printable(message)}`);
  }

  progress({ done, queued, errors, url, status }: Progress): void {
    const now = performance.now();
    if (done === 1) this.#startedAt = this.#shownAt = now;
    if (this.verbosity.verbose) this.aside(this.#paintError('dim', `${status || '---'} ${url}`));
    if (this.verbosity.quiet || now - this.#shownAt < (this.#canRedraw ? LIVE_EVERY_MS : PLAIN_EVERY_MS)) return;
    this.#shownAt = now;
    const rate = (done * 1000) / (now - this.#startedAt);
    const line = `${this.#prefix}${grouped(done)} done, ${grouped(queued)} queued, ${rate < 10 ? rate.toFixed(1) : grouped(Math.round(rate))}/s, ${count(errors, 'error')}`;
    this.#stderr.write(this.#canRedraw ? `\r\x1b[K${line.slice(0, (this.#stderr.columns || 80) - 1)}` : `${line}\n`);
    this.#isLineLive = this.#canRedraw;
  }

  endProgress(): void {
    if (this.#isLineLive) this.#stderr.write('\r\x1b[K');
    this.#isLineLive = false;
  }
}
