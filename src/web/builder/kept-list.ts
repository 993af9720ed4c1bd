// Keeps the list in the tab's history entry, so that it is there again after Back or Forward.

export interface KeptList {
  readonly file: { readonly file: File; readonly othersDropped: boolean } | undefined;
  /** The long pastes, and how many lines they have. */
  readonly held: Blob;
  readonly heldLines: number;
  /** What is in the text area. */
  readonly text: string;
  readonly encoding: string;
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
export function keepForBack(list: KeptList | undefined): boolean {
  const stored = list && storedOf(list);
  try {
    history.replaceState(stored ?? null, '');
  } catch {
    // Browsers limit the entry's size, and how often it may change.
    return list === undefined;
  }
  return list === undefined || stored !== undefined;
}

function storedOf({ file, held, ...rest }: KeptList): Stored | undefined {
  const blob = file?.file ?? held;
  const bytes = blob.size === 0 ? new ArrayBuffer(0) : bytesByBlob.get(blob);
  return bytes && { ...rest, bytes, file: file && { name: file.file.name, othersDropped: file.othersDropped } };
}

/** A reload starts afresh. */
export function listFromBack(): KeptList | undefined {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (visit?.type !== 'back_forward' || !history.state) return undefined;
  const { file, bytes, ...rest } = history.state as Stored;
  return {
    ...rest,
    file: file && { file: new File([bytes], file.name), othersDropped: file.othersDropped },
    held: new Blob(file ? [] : [bytes]),
  };
}
