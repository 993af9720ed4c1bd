// JSON Lines. An object is read as a row of a table whose header is its keys.

import { type ListWarning, Message } from '../sitemap/message.ts';
import type { Cells } from './column.ts';
import { badBytesError } from './decode.ts';
import { findFields, type Positions, rowOf } from './fields-by-column.ts';
import { cellRow } from './plain-line.ts';
import { badRow, type Row } from './row.ts';
import { withoutCopyMarks } from './typed-url.ts';

const MAX_SHAPES = 1000;

/** `sample` is the first lines of the file. */
export function jsonReader(
  sample: readonly string[],
  onGuess: (guess: ListWarning) => void,
): (text: string, line: number) => Row {
  const first = sample.map((text) => Object(parsed(text)) as object);
  const byShape = new Map<string, Positions>();

  function positionsFor(object: object, line: number): Positions {
    const shape = Object.keys(object).join();
    const known = byShape.get(shape);
    if (known) return known;
    const alike = [object, ...first.filter((other) => Object.keys(other).join() === shape)];
    const { positions, guesses, unreadHeading } = findFields(Object.keys(object), alike.map(cellsOf));
    if (unreadHeading) throw badBytesError('bytesInHeading', line, unreadHeading);
    guesses.forEach(onGuess);
    if (byShape.size < MAX_SHAPES && positions.loc !== undefined) byShape.set(shape, positions);
    return positions;
  }

  return (text, line) => {
    const value = parsed(text);
    if (value === undefined) return badRow(line, new Message('notJson', {}));
    if (typeof value === 'string') return cellRow(value.trim(), line);
    const object = Object(value) as Record<string, unknown>;
    if (object.listed === false) return badRow(line, new Message('notListed', {}));
    return rowOf(line, cellsOf(object), positionsFor(object, line));
  };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function cellsOf(object: object): Cells {
  return Object.values(object).map((cell) =>
    typeof cell === 'string' ? withoutCopyMarks(cell) : cell === null ? '' : JSON.stringify(cell),
  );
}
