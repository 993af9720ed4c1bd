import { decodeHTMLStrict } from 'entities/decode';

export interface JsonLdNode {
  readonly types: readonly string[];
  /** 0 for what the script describes; more for the things that it mentions. */
  readonly depth: number;
  readonly fields: Readonly<Record<string, unknown>>;
}

const MAX_NODES = 5000;
/** Parsed JSON can take seventy times the memory of its text. */
export const MAX_JSON_LD_CHARACTERS = 1_000_000;
const MAX_NESTING = 16;

/** Every object of a page's JSON-LD, the outermost first. A script that is not JSON, or is too long, is skipped. */
export function readJsonLd(scripts: readonly string[]): JsonLdNode[] {
  const nodes: JsonLdNode[] = [];
  const collect = (value: unknown, depth: number, nesting: number): void => {
    if (typeof value !== 'object' || value === null || nesting > MAX_NESTING || nodes.length >= MAX_NODES) return;
    const fields = value as Record<string, unknown>;
    if (!Array.isArray(value))
      nodes.push({ types: texts(fields['@type']).map((type) => type.slice(type.search(/\w*$/))), depth, fields });
    for (const [key, inner] of Object.entries(fields)) {
      collect(inner, Array.isArray(value) || key === '@graph' || key === 'mainEntity' ? depth : depth + 1, nesting + 1);
    }
  };
  let room = MAX_JSON_LD_CHARACTERS;
  for (const script of scripts.slice(0, 100)) {
    if (script.length > room) continue;
    room -= script.length;
    try {
      // Templates often leave raw line breaks in strings, and wrap the whole in a comment or CDATA.
      const json = script.slice(
        script.search(/\{|\[\s*\{/),
        Math.max(script.lastIndexOf('}'), script.replace(/\]\]>/g, '   ').lastIndexOf(']')) + 1,
      );
      collect(JSON.parse(json.replace(/[\x00-\x1f]/g, ' ')), 0, 0);
    } catch {}
  }
  return nodes.sort((a, b) => a.depth - b.depth);
}

function texts(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === 'string' && item.length < 200);
}

/** A field's text, whether it is written as a string, a list, or an object that has one of `keys`. */
export function textOf(value: unknown, ...keys: string[]): string | undefined {
  const first: unknown = Array.isArray(value) ? value[0] : value;
  const inner =
    typeof first === 'object' && first !== null
      ? ['@value', ...keys].map((key) => (first as Record<string, unknown>)[key])
      : [first];
  const text = inner.find((item): item is string => typeof item === 'string' && item.trim() !== '');
  // Templates escape these strings as HTML, though a script's content is not.
  return text && decodeHTMLStrict(text.trim());
}
