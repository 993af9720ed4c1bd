// Writes a result as JSON without holding all of its text, which for a long list takes more memory than the list.

/** An array this long is written an item at a time. */
const LONG_LIST = 1000;

/** Whether the value is a long list, or has one somewhere inside. */
function isLarge(value: unknown): value is object {
  if (typeof value !== 'object' || value === null || 'toJSON' in value) return false;
  return (Array.isArray(value) && value.length >= LONG_LIST) || Object.values(value).some(isLarge);
}

/** The text of `JSON.stringify(value, null, indent)`, in pieces. `margin` starts each line after the first. */
export function* jsonPieces(value: unknown, indent: number, margin = indent > 0 ? '\n' : ''): Generator<string> {
  if (!isLarge(value)) {
    yield (JSON.stringify(value, null, indent) ?? 'null').replaceAll('\n', margin);
    return;
  }
  const isList = Array.isArray(value);
  const inner = margin + ' '.repeat(indent);
  let before = isList ? '[' : '{';
  for (const [key, item] of isList ? value.entries() : Object.entries(value)) {
    if (item === undefined && !isList) continue;
    yield before + inner + (isList ? '' : `${JSON.stringify(key)}:${indent > 0 ? ' ' : ''}`);
    yield* jsonPieces(item, indent, inner);
    before = ',';
  }
  yield margin + (isList ? ']' : '}');
}
