import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(PROJECT, 'dist/bin.js');

type RunOptions = { input?: string | Buffer; env?: Record<string, string> };
export type Ended = { code: number | null; stdout: string; stderr: string };

/** A folder that lasts for one test, and the built command running in it. */
export function scratch() {
  const dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'sitemapsmith-')));
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  const path = (name: string) => join(dir, name);

  function start(args: (string | number)[], { input = '', env = {} }: RunOptions = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !/_proxy$|^SITEMAPSMITH_|^GITHUB_/i.test(name));
    const child = spawn(process.execPath, [BIN, ...args.map(String)], {
      cwd: dir,
      env: { ...Object.fromEntries(inherited), ...env },
    });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => {
      output.stdout += text;
    });
    child.stderr.setEncoding('utf8').on('data', (text) => {
      output.stderr += text;
    });
    child.stdin.on('error', () => {}).end(input);
    const ended = new Promise<Ended>((resolve) => child.on('close', (code) => resolve({ ...output, code })));
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await ended;
    });
    return { child, output, ended };
  }

  return {
    dir,
    path,
    start,
    run: (args: (string | number)[], options?: RunOptions) => start(args, options).ended,
    read: (name: string) => fs.readFileSync(path(name), 'utf8'),
    exists: (name: string) => fs.existsSync(path(name)),
    list: (name: string) => (fs.existsSync(path(name)) ? fs.readdirSync(path(name)).sort() : []),
    write(name: string, content: string | Uint8Array) {
      fs.mkdirSync(dirname(path(name)), { recursive: true });
      fs.writeFileSync(path(name), content);
      return path(name);
    },
  };
}
