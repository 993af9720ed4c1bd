import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { SitemapsmithError } from '../core/errors.ts';
import { shorten } from '../core/text.ts';

const KILL_AFTER_MS = 3000;
/** How long the last output may take, when the command has left a process behind that keeps its pipes open. */
const DRAIN_MS = 200;

/** Runs the user's shell command. What comes from the site reaches it only through `variables`, never in the command line. */
export async function runCommand(
  command: string,
  variables: Readonly<Record<string, string>>,
  onLine: (line: string) => void,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  // A group of its own, so that stopping reaches what the shell has started.
  const isGroup = process.platform !== 'win32';
  const child = spawn(command, {
    shell: true,
    detached: isGroup,
    env: { ...process.env, ...variables },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let lastLine = '';
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on('line', (line) => {
      lastLine = line.trim() || lastLine;
      onLine(line);
    });
  }
  const kill = (name: NodeJS.Signals): void => {
    try {
      if (child.pid) process.kill(isGroup ? -child.pid : child.pid, name);
    } catch {}
  };
  let lastResort: NodeJS.Timeout | undefined;
  const stop = (): void => {
    kill('SIGTERM');
    lastResort = setTimeout(kill, KILL_AFTER_MS, 'SIGKILL');
  };
  signal.addEventListener('abort', stop);
  const closed = once(child, 'close').catch(() => {});
  try {
    const [code, signalName] = await once(child, 'exit');
    await Promise.race([closed, sleep(DRAIN_MS)]);
    signal.throwIfAborted();
    if (code !== 0)
      throw new SitemapsmithError(
        'exec-failed',
        `--exec ended with ${signalName ?? `exit code ${code}`}, so no engine was notified.${lastLine && ` It last said: ${shorten(lastLine, 300)}`}`,
      );
  } finally {
    signal.removeEventListener('abort', stop);
    clearTimeout(lastResort);
    child.stdout.destroy();
    child.stderr.destroy();
  }
}
