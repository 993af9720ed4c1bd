// Keeps the list and the settings in the tab's history entry, so that they are there again after Back or Forward.

import type { ControlValues, ListSettings } from './settings.ts';

export interface KeptList {
  readonly file: { readonly file: File; readonly othersDropped: boolean } | undefined;
  /** The long pastes, and how many lines they have. */
  readonly held: Blob;
  readonly heldLines: number;
  /** What is in the text area. */
  readonly text: string;
  readonly settings: ListSettings;
}

interface Kept<List> {
  /** Undefined for the example, and for an empty list. */
  readonly list: List | undefined;
  readonly controls: ControlValues;
}

/** A history entry loses its blobs when the page is left, so it gets their bytes. */
interface Stored extends Omit<KeptList, 'file' | 'held'> {
  readonly file: { readonly name: string; readonly othersDropped: boolean } | undefined;
  /** Of the file, or else of the long pastes. */
  readonly bytes: ArrayBuffer;
}

/** Half of what Firefox allows in a history entry. */
const MAX_KEPT_BYTES = 8 << 20;
const bytesByBlob = new WeakMap<Blob, ArrayBuffer>();

/** Reads the bytes ahead, since there is no time to wait for them when the page is being left. */
export async function prepareForBack(list: KeptList | undefined): Promise<void> {
  const blob = list?.file?.file ?? list?.held;
  if (!blob || blob.size > MAX_KEPT_BYTES || bytesByBlob.has(blob)) return;
  const bytes = await blob.arrayBuffer().catch(() => undefined);
  if (bytes) bytesByBlob.set(blob, bytes);
}

/** Returns false if there is a list and it could not be kept. */
export function keepForBack({ list, controls }: Kept<KeptList>): boolean {
  const stored = list && storedOf(list);
  // Settings that came back without their list would be applied to the next one.
  const isLost = list !== undefined && stored === undefined;
  try {
    history.replaceState(isLost ? null : ({ list: stored, controls } satisfies Kept<Stored>), '');
  } catch {
    // Browsers limit the entry's size, and how often it may change.
    return list === undefined;
  }
  return !isLost;
}

function storedOf({ file, held, ...rest }: KeptList): Stored | undefined {
  const blob = file?.file ?? held;
  const bytes = blob.size === 0 ? new ArrayBuffer(0) : bytesByBlob.get(blob);
  return bytes && { ...rest, bytes, file: file && { name: file.file.name, othersDropped: file.othersDropped } };
}

/** A reload starts afresh. */
export function keptFromBack(): Kept<KeptList> | undefined {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (visit?.type !== 'back_forward' || !history.state) return undefined;
  const { list, controls } = history.state as Kept<Stored>;
  return { list: list && listOf(list), controls };
}

function listOf({ file, bytes, ...rest }: Stored): KeptList {
  return {
    ...rest,
    file: file && { file: new File([bytes], file.name), othersDropped: file.othersDropped },
    held: new Blob(file ? [] : [bytes]),
  };
}
