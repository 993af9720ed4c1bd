// `--metrics`: gauges in Prometheus's text format. Sites may share a file; each run replaces only its own site's lines.

import { basename, dirname, join } from 'node:path';
import type { Alert, ChangeCounts, LeftOut } from '../core/model.ts';
import { prepareFolder, writeAtomically } from '../files/write-atomically.ts';
import { folderDestination } from '../output/destinations/folder.ts';
import { lockFile } from '../store/lock.ts';

interface MeasuredRun {
  readonly ok: boolean;
  readonly startedAt: string;
  readonly durationMs: number;
  /** These are there once the crawl has published. */
  readonly listed?: number;
  readonly leftOut?: LeftOut;
  readonly changes?: ChangeCounts | null;
  readonly alerts?: readonly Alert[];
}

type Labels = Readonly<Record<string, string>>;

interface Gauge {
  readonly name: string;
  readonly help: string;
  /** Tells its samples apart, where a site has several. */
  readonly label?: string;
  /** Nothing keeps what the file has. */
  readonly read: (run: MeasuredRun) => number | object | undefined;
  /** Written when there is nothing to keep. */
  readonly initial?: number;
}

const WAIT_FOR_LOCK_MS = 5000;
const endSeconds = (run: MeasuredRun): number => (Date.parse(run.startedAt) + run.durationMs) / 1000;

const GAUGES: readonly Gauge[] = [
  { name: 'last_run_success', help: '1 if the last run succeeded, and 0 if it failed.', read: ({ ok }) => Number(ok) },
  { name: 'last_run_timestamp_seconds', help: 'When the last run ended.', read: endSeconds },
  {
    name: 'last_success_timestamp_seconds',
    help: 'When the last successful run ended, or 0 if there has been none.',
    read: (run) => (run.ok ? endSeconds(run) : undefined),
    initial: 0,
  },
  { name: 'last_run_duration_seconds', help: 'How long the last run took.', read: (run) => run.durationMs / 1000 },
  { name: 'listed_urls', help: 'URLs in the published sitemap.', read: ({ listed }) => listed },
  {
    name: 'changed_urls',
    help: 'URLs that the last run added, changed or removed.',
    label: 'change',
    read: ({ changes }) => changes ?? { added: 0, changed: 0, removed: 0 },
  },
  {
    name: 'left_out_urls',
    help: 'URLs left out of the published sitemap.',
    label: 'reason',
    read: ({ leftOut }) => leftOut,
  },
  {
    name: 'alerts',
    help: 'Alerts that the last run raised.',
    label: 'severity',
    read: ({ alerts = [] }) => {
      const error = alerts.filter(({ severity }) => severity === 'error').length;
      return { error, warning: alerts.length - error };
    },
  },
];

function labelText(labels: Labels): string {
  const escaped = (value: string): string => value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n');
  return Object.entries(labels)
    .map(([name, value]) => `${name}="${escaped(value)}"`)
    .join(',');
}

/** `old` is the file as it was, and `labels` tell this site's lines from the others. */
export function metricsText(old: string, labels: Labels, run: MeasuredRun): string {
  const own = labelText(labels);
  const oldLines = old.split(/\r?\n/).filter((line) => /^\w+\{.*\} [\d.]+$/.test(line));
  const families = GAUGES.map(({ name: short, help, label, read, initial }) => {
    const name = `sitemapsmith_${short}`;
    const start = `${name}{${own}${label ? `,${label}=` : '}'}`;
    const lines = oldLines.filter((line) => line.startsWith(`${name}{`));
    const kept = lines.filter((line) => line.startsWith(start));
    const value = read(run) ?? (kept.length > 0 ? undefined : initial);
    const samples =
      typeof value === 'object'
        ? Object.entries(value).map(([kind, n]) => `${start}"${kind}"} ${n}`)
        : value === undefined
          ? kept
          : [`${start} ${value}`];
    const all = [...lines.filter((line) => !kept.includes(line)), ...samples].sort();
    return all.length > 0 ? `# HELP ${name} ${help}\n# TYPE ${name} gauge\n${all.join('\n')}\n` : '';
  });
  return families.join('');
}

export async function writeMetrics(path: string, labels: Labels, run: MeasuredRun): Promise<void> {
  const [folder, file] = [dirname(path), basename(path)];
  prepareFolder(folder);
  const lock = join(folder, `.${file}.sitemapsmith-lock`);
  const unlock = await lockFile(lock, `Another run is writing ${path}.`, WAIT_FOR_LOCK_MS);
  try {
    const old = new TextDecoder().decode(await folderDestination(folder).read(file));
    writeAtomically(path, [metricsText(old, labels, run)]);
  } finally {
    unlock();
  }
}
