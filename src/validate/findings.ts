import type { Severity } from '../core/model.ts';
import { grouped, some } from '../core/text.ts';

export const SITEMAP_RULES = {
  'not-xml': 'error',
  malformed: 'error',
  namespace: 'error',
  structure: 'error',
  empty: 'error',
  'too-many-urls': 'error',
  'too-large': 'error',
  'loc-invalid': 'error',
  'loc-other-host': 'error',
  'lastmod-invalid': 'error',
  'changefreq-invalid': 'error',
  'priority-invalid': 'error',
  'extension-invalid': 'error',
  'part-missing': 'error',
  'nested-index': 'error',
  'loc-duplicate': 'warning',
  'loc-unencoded': 'warning',
  'loc-out-of-scope': 'warning',
  'lastmod-future': 'warning',
  'element-order': 'warning',
  'schema-only': 'warning',
  'baidu-index': 'warning',
  'blocked-by-robots': 'warning',
} as const satisfies Record<string, Severity>;
type SitemapRule = keyof typeof SITEMAP_RULES;

export interface SitemapFinding {
  readonly rule: SitemapRule;
  readonly severity: Severity;
  readonly file: string;
  /** Of the first time. */
  readonly line: number;
  /** What is wrong, and how to fix it. */
  readonly message: string;
  /** How often the file has this fault. */
  readonly count: number;
}

/** `fault` and `fix` are sentences without their full stops. Faults with the same rule and fix are one finding. */
export type Flag = (rule: SitemapRule, line: number, fault: string, fix: string) => void;

const MAX_KINDS = 200;
const LINES_SHOWN = 3;

/** The findings of one file, with repeats folded. */
export class FileFindings {
  readonly #file: string;
  readonly #folded = new Map<string, { rule: SitemapRule; text: string; lines: number[]; count: number }>();

  constructor(file: string) {
    this.#file = file;
  }

  readonly flag: Flag = (rule, line, fault, fix) => {
    const key = this.#folded.size < MAX_KINDS ? `${rule} ${fix}` : rule;
    const kind = this.#folded.get(key) ?? { rule, text: `${fault}. ${fix}.`, lines: [], count: 0 };
    this.#folded.set(key, kind);
    if (kind.count++ <= LINES_SHOWN) kind.lines.push(line);
  };

  list(): SitemapFinding[] {
    const findings = [...this.#folded.values()].map(({ rule, text, lines: [line = 1, ...others], count }) => {
      const where =
        others.at(-1) === line
          ? ''
          : `, on ${count > 2 ? 'lines' : 'line'} ${some(others.map(String), LINES_SHOWN, count - 1)}`;
      const message = count === 1 ? text : `${text} ${grouped(count - 1)} more like it${where}.`;
      return { rule, severity: SITEMAP_RULES[rule], file: this.#file, line, message, count };
    });
    return findings.sort((a, b) => a.line - b.line);
  }
}
