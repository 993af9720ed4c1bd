// The geometry of the chart. Places are percentages of its width and height, from the top left.
import type { ChangesReport } from '../../reports/changes/report.ts';

type Runs = ChangesReport['runs'];

export interface Scales {
  /** The counts that get a grid line, from 0 up. */
  readonly ticks: readonly number[];
  x(time: string): number;
  y(listed: number): number;
}

const COLUMNS_PER_PERCENT = 5;

export function scalesOf(runs: Runs): Scales {
  const [start, end] = [Date.parse(runs[0]?.at ?? ''), Date.parse(runs.at(-1)?.at ?? '')];
  const most = runs.reduce((max, { listed }) => Math.max(max, listed), 1);
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(most / 4)));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude * 4 >= most) ?? 10);
  const steps = Math.ceil(most / step);
  const percent = (share: number): number => Math.round(Math.min(1, Math.max(0, share)) * 10_000) / 100;
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => i * step),
    x: (time) => (end > start ? percent((Date.parse(time) - start) / (end - start)) : 50),
    y: (listed) => percent(1 - listed / (steps * step)),
  };
}

/** A step line. Runs that share a column are drawn as their range, so the path stays short and no brief drop is lost. */
export function stepPath(runs: Runs, { x, y }: Scales): string {
  const columns = new Map<number, { top: number; bottom: number; last: number }>();
  for (const { at, listed } of runs) {
    const column = Math.round(x(at) * COLUMNS_PER_PERCENT) / COLUMNS_PER_PERCENT;
    const last = y(listed);
    const { top = last, bottom = last } = columns.get(column) ?? {};
    columns.set(column, { top: Math.min(top, last), bottom: Math.max(bottom, last), last });
  }
  const steps = Array.from(columns, ([column, { top, bottom, last }]) => `H${column}V${top}V${bottom}V${last}`);
  return `M0 ${y(runs[0]?.listed ?? 0)}${steps.join('')}H100`;
}
