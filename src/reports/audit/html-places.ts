// Packs the lists of pages that faults were found on. The browser runs this file too.
// A fault in a template is on thousands of pages, and the template's other faults are on the same ones. Those lists are too
// long for deflate to see that they repeat, so a run of neighbouring pages is one number, and a long list is written once.

/**
 * Either a list or, for a long list that was written before, its number among the long lists.
 * A list starts with a step from the finding's own place. After that, a positive number is a step to the next place,
 * and -n stands for n steps of one.
 */
export type PackedPlaces = readonly number[] | number;

/** A list of fewer places is about as short as a reference to it. */
const LONG_LIST = 32;

/** `digest` gives a short key for a text. Lists must be unpacked in the order in which they were packed. */
export function placesPacker(digest: (text: string) => string): (start: number, places: number[]) => PackedPlaces {
  const numbers = new Map<string, number>();
  return (start, places) => {
    const sorted = Uint32Array.from(places).sort();
    const [first] = sorted;
    if (first === undefined) return [];
    const steps: number[] = [];
    let size = 1;
    for (let i = 1; i < sorted.length; i++) {
      const step = (sorted[i] as number) - (sorted[i - 1] as number);
      if (step === 0) continue;
      size++;
      const last = steps.at(-1) ?? 0;
      if (step === 1 && last < 0) steps[steps.length - 1] = last - 1;
      else steps.push(step === 1 ? -1 : step);
    }
    if (size >= LONG_LIST) {
      const key = digest(`${first} ${steps}`);
      const known = numbers.get(key);
      if (known !== undefined) return known;
      numbers.set(key, numbers.size);
    }
    return [first - start, ...steps];
  };
}

/** The places come back in ascending order, each once. */
export function placesUnpacker(): (start: number, packed: PackedPlaces) => readonly number[] {
  const longLists: number[][] = [];
  return (start, packed) => {
    if (typeof packed === 'number') return longLists[packed] ?? [];
    const places: number[] = [];
    let place = start;
    for (const step of packed) {
      if (step < 0 && places.length > 0) for (let n = step; n < 0; n++) places.push(++place);
      else {
        place += step;
        places.push(place);
      }
    }
    if (places.length >= LONG_LIST) longLists.push(places);
    return places;
  };
}

/** A binary search, for places in ascending order. */
export function hasPlace(places: readonly number[], place: number): boolean {
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((places[middle] as number) < place) low = middle + 1;
    else high = middle;
  }
  return places[low] === place;
}
