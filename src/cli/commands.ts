// Each command runs and shows its result.

import type { RunSummary, ScheduleOptions } from '../commands/schedule.ts';
import type { CallOptions } from '../core/call.ts';
import { printable } from '../core/text.ts';
import type { Warning } from '../core/warnings.ts';
import type { CommandName } from '../options/commands.ts';
import { resolveOptions } from '../options/resolve.ts';
import { SCHEDULE } from '../options/scheduling.ts';
import type { SiteGroup } from '../schedule/group.ts';
import { diffText, notifyText, runLine, whyText } from './answers.ts';
import type { Values } from './config.ts';
import { EXIT, reportFailure } from './failure.ts';
import { alertsText, buildText, crawlText, lineNotes } from './summaries.ts';
import type { Terminal } from './terminal.ts';

export interface Surroundings {
  readonly terminal: Terminal;
  readonly json: boolean;
  /** About the variables and the config file. They have been printed, and belong in the JSON too. */
  readonly warnings: readonly Warning[];
  readonly signal: AbortSignal;
  /** What --config names, if anything, and the values of the config file. */
  readonly config: { readonly path: string | undefined; readonly values: Values };
  /** By `performance.now()`. */
  readonly startedAt: number;
  /** For a site of a config's `sites`. */
  readonly among?: {
    readonly site: string;
    /** Takes the result in place of printing it as JSON. */
    readonly collect: (result: object) => void;
    readonly group: SiteGroup | undefined;
  };
}

/** The command checks the options. Resolves to the exit code. */
type Runner = (options: object, around: Surroundings) => Promise<number>;

function withCallbacks<Options>(options: object, { terminal, signal }: Surroundings): Options {
  const callbacks: CallOptions = {
    signal,
    onProgress: (progress) => terminal.progress(progress),
    onWarning: (warning) => terminal.warning(warning),
    onNotice: (message) => terminal.notice(message),
  };
  return { ...options, ...callbacks } as Options;
}

function showJson({ terminal, warnings, among }: Surroundings, result: object, indent?: number): void {
  const whole = 'warnings' in result ? { ...result, warnings: [warnings, result.warnings].flat() } : result;
  if (among) among.collect(whole);
  else terminal.json(whole, indent);
}

/** A summary gives way to `--quiet`; an answer that was asked for does not. Returns the exit code. */
function show(around: Surroundings, result: object, kind: 'summary' | 'answer', text: () => string): number {
  const { terminal, json, among } = around;
  terminal.endProgress();
  if (json) showJson(around, result);
  else if (kind === 'answer' || !terminal.verbosity.quiet)
    terminal.result(among ? `${terminal.paint('bold', `== ${printable(among.site)}`)}\n${text()}\n` : text());
  return 'passed' in result && !result.passed ? EXIT.findings : EXIT.done;
}

export const RUNNERS: Readonly<Record<CommandName, Runner>> = {
  async init(options, around) {
    const { path: config, values } = around.config;
    const result = await (await import('../commands/init.ts')).init(withCallbacks({ ...options, config }, around));
    const { initText } = await import('./init-text.ts');
    return show(around, result, result.isWritten ? 'summary' : 'answer', () =>
      initText(result, values, around.terminal.paint),
    );
  },

  async crawl(options, around) {
    const result = await (await import('../commands/crawl.ts')).crawl(withCallbacks(options, around));
    const { paint, verbosity } = around.terminal;
    return show(around, result, result.alerts.length > 0 ? 'answer' : 'summary', () =>
      verbosity.quiet
        ? alertsText(result.alerts, paint)
        : crawlText(result, performance.now() - around.startedAt, paint),
    );
  },

  async build({ file = '-', ...options }: { file?: string }, around) {
    if (file === '-' && process.stdin.isTTY)
      around.terminal.notice('Reading URLs from the terminal, one a line. End with Ctrl-D.');
    const result = await (await import('../commands/build.ts')).build(
      withCallbacks({ ...options, ...(file === '-' ? { input: process.stdin } : { file }) }, around),
    );
    const notes = around.json ? '' : lineNotes(result, around.terminal.verbosity.verbose);
    if (notes) around.terminal.aside(notes);
    return show(around, result, 'summary', () => buildText(result, around.terminal.paint));
  },

  async validate(options, around) {
    const result = await (await import('../commands/validate.ts')).validate(withCallbacks(options, around));
    const { validateText } = await import('./findings.ts');
    return show(around, result, result.passed ? 'summary' : 'answer', () =>
      validateText(result, around.terminal.paint),
    );
  },

  async audit(options, around) {
    const { terminal, json } = around;
    const result = await (await import('../commands/audit.ts')).audit(withCallbacks(options, around));
    const { annotate, auditText } = await import('./findings.ts');
    annotate(result, terminal, json);
    return show(around, result, result.passed ? 'summary' : 'answer', () =>
      auditText(result, terminal.verbosity.verbose, terminal.paint),
    );
  },

  async notify(options, around) {
    const result = await (await import('../commands/notify.ts')).notify(withCallbacks(options, around));
    return show(around, result, 'summary', () => notifyText(result));
  },

  async schedule(options, around) {
    const { terminal, json, among } = around;
    const { once } = resolveOptions({ once: SCHEDULE.once }, options, Object.keys(options));
    let last: RunSummary | undefined;
    const onRun = (summary: RunSummary): void => {
      last = summary;
      if (json && once) showJson(around, summary, 0);
      else if (json) terminal.json(summary, 0);
      else if (!terminal.verbosity.quiet || !summary.ok || summary.alerts.length > 0) {
        const line = runLine(summary, { withSite: among !== undefined, withMessage: !once });
        terminal.result([line, alertsText(summary.alerts, terminal.paint)].filter(Boolean).join('\n'));
      }
    };
    // A log that goes on has one line a run, unless more is asked for.
    const hushed = once || terminal.verbosity.verbose ? {} : { onProgress: undefined, onWarning: undefined };
    const { schedule } = await import('../commands/schedule.ts');
    try {
      await schedule({ ...withCallbacks<ScheduleOptions>(options, around), ...hushed, onRun }, among?.group);
      return once && last?.passed === false ? EXIT.findings : EXIT.done;
    } catch (error) {
      // The summary that has been shown is the run's JSON, and holds the error.
      if (!last) throw error;
      return reportFailure(error, terminal, terminal.verbosity.verbose).exitCode;
    }
  },

  async worker(options, around) {
    await (await import('../commands/worker.ts')).worker(withCallbacks(options, around));
    return EXIT.done;
  },

  async why(options, around) {
    const result = await (await import('../commands/why.ts')).why(withCallbacks(options, around));
    return show(around, result, 'answer', () => whyText(result, around.terminal.paint));
  },

  async web(options, around) {
    const result = await (await import('../commands/web.ts')).web(withCallbacks(options, around));
    return show(around, result, 'summary', () => `Wrote ${result.file}. Open it in a browser; it uses no network.`);
  },

  async diff(options, around) {
    const result = await (await import('../commands/diff.ts')).diff(withCallbacks(options, around));
    return show(around, result, 'answer', () => diffText(result, around.terminal.paint));
  },
};
