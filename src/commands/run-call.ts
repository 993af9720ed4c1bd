// What every command does first: it checks its options, and sets up its abort signal and callbacks.

import { type Call, type CallOptions, withCall } from '../core/call.ts';
import { type OptionTable, resolveOptions, type Settings } from '../options/resolve.ts';

/** Checks the options of a call. `others` are keys that the caller reads itself. */
export function settingsOf<Table extends OptionTable>(
  table: Table,
  options: CallOptions,
  others: readonly string[] = [],
): Settings<Table> {
  return resolveOptions(table, options, [...others, 'signal', 'onProgress', 'onWarning', 'onNotice']);
}

export async function runCall<Table extends OptionTable, T>(
  table: Table,
  options: CallOptions,
  others: readonly string[],
  work: (settings: Settings<Table>, call: Call) => Promise<T>,
): Promise<T> {
  const settings = settingsOf(table, options, others);
  return withCall(options, (call) => work(settings, call));
}
