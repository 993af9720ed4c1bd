import { Cron } from 'croner';
import { wait } from '../core/clock.ts';
import { messageOf, usageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

export interface When {
  readonly cron: string | undefined;
  readonly timezone: string | undefined;
  readonly every: number | undefined;
}

/** Gives the time of the next run, or nothing when there is no more. Times that passed during a run are skipped. */
type Timetable = (nowMs: number, lastStartMs: number | undefined) => number | undefined;

export function timetableOf({ cron, timezone, every }: When): Timetable {
  if ((cron === undefined) === (every === undefined))
    throw usageError('Say when to run, with one of --cron "30 3 * * *", --every 6h and --once.');
  if (every !== undefined)
    return (nowMs, lastStartMs) => (lastStartMs === undefined ? nowMs : Math.max(nowMs, lastStartMs + every));
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    throw usageError(`--timezone ${quote(timezone)} is not a time zone. Write one such as Europe/Berlin or UTC.`);
  }
  let pattern: Cron;
  try {
    pattern = new Cron(cron as string, { timezone });
  } catch (error) {
    throw usageError(
      `--cron ${quote(cron)} is not a cron expression: ${messageOf(error).replace(/^CronPattern: |\.$/g, '')}.`,
    );
  }
  if (!pattern.nextRun()) throw usageError(`--cron ${quote(cron)} names no time in the future.`);
  return (nowMs) => nextTime(pattern, nowMs);
}

/**
 * When clocks go back, croner knows only the first pass through the repeated hour, so in the second it gives times that are
 * past. As in cron, a job at a fixed time then runs once, and an hourly job keeps its pace.
 */
function nextTime(pattern: Cron, nowMs: number): number | undefined {
  const after = (ms: number): number => pattern.nextRun(new Date(ms))?.getTime() ?? Number.POSITIVE_INFINITY;
  let fromMs = nowMs;
  while (after(fromMs) <= nowMs) fromMs += MINUTE_MS;
  const nextMs = after(fromMs);
  const repeatMs = after(nowMs - HOUR_MS) + HOUR_MS;
  const isHourly = (): boolean => [repeatMs, repeatMs + HOUR_MS].every((ms) => pattern.match(new Date(ms)));
  if (repeatMs > nowMs && repeatMs < nextMs && isHourly()) return repeatMs;
  return Number.isFinite(nextMs) ? nextMs : undefined;
}

/** Looks at the clock each minute, since a timer stands still while the machine sleeps. */
export async function waitUntil(timeMs: number, signal: AbortSignal): Promise<void> {
  while (Date.now() < timeMs) await wait(Math.min(timeMs - Date.now(), MINUTE_MS), signal);
}
