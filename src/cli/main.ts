import { codeOf } from '../core/errors.ts';
import type { Warn, Warning } from '../core/warnings.ts';
import { VERSION } from '../files/package.ts';
import { GENERAL } from '../options/commands.ts';
import { resolveOptions } from '../options/resolve.ts';
import { optionsOf, readArguments, tooManyArguments } from './arguments.ts';
import { RUNNERS } from './commands.ts';
import { readLayers } from './config.ts';
import { EXIT, Interrupted, reportFailure } from './failure.ts';
import { keepHeapSmall } from './heap.ts';
import { helpFor } from './help.ts';
import { Terminal } from './terminal.ts';
import { USAGES } from './usage.ts';

/** Success does not undo a failure to print. */
function exitWith(code: number): void {
  if (code !== EXIT.done) process.exitCode = code;
}

export async function main(args: readonly string[]): Promise<void> {
  keepHeapSmall();
  const { stdout, stderr, env } = process;
  const terminal = new Terminal(stdout, stderr, env);
  // A reader such as `head` may leave early, which must not cut short the run itself.
  for (const stream of [stdout, stderr])
    stream.on('error', (error) => {
      if (codeOf(error) !== 'EPIPE') process.exitCode = EXIT.failed;
    });
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () =>
      controller.signal.aborted ? process.exit(EXIT[signal]) : controller.abort(new Interrupted(signal)),
    );
  }

  let general = { json: args.includes('--json'), quiet: false, verbose: args.includes('--verbose') };
  try {
    const invocation = readArguments(args);
    const { command, flags, moreSites, wants } = invocation;
    if (wants === 'version') return terminal.result(VERSION);
    if (wants === 'help') return terminal.result(await helpFor(invocation, stdout.columns || 100));
    const warnings: Warning[] = [];
    const warn: Warn = (code, message) => {
      warnings.push({ code, message });
      terminal.warning({ code, message });
    };
    const layers = await readLayers(optionsOf(command), flags, warn, command === 'init');
    const { config, json, quiet, verbose, ...options } = { ...layers.shared, ...layers.typed };
    if (args.length === 0 && options.site === undefined && !layers.sites) {
      process.exitCode = EXIT.usage;
      return terminal.aside(await helpFor(invocation, stderr.columns || 100));
    }
    general = resolveOptions(GENERAL, { config, json, quiet, verbose });
    terminal.verbosity = general;
    const around = {
      terminal,
      json: general.json,
      warnings,
      config: { path: config as string | undefined, values: layers.shared },
      signal: controller.signal,
      startedAt: 0,
    };
    if (layers.sites && USAGES[command].takesSites) {
      return exitWith(await (await import('./run-sites.ts')).runSites(command, layers, moreSites, around));
    }
    if (moreSites.length > 0) throw tooManyArguments(command);
    const ofSite = layers.sites && (await import('./sites.ts')).optionsOfOneSite(command, layers);
    exitWith(await RUNNERS[command](ofSite ?? options, around));
  } catch (thrown) {
    const { error, exitCode } = reportFailure(thrown, terminal, general.verbose);
    if (general.json) terminal.json({ error });
    process.exitCode = exitCode;
  }
}
