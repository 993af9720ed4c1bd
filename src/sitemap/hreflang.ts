/** A language, then perhaps a script and a region. Google does not read numeric regions such as `es-419`. */
const FORM = /^([a-z]{2})(?:-([a-z]{4}))?(?:-([a-z]{2}))?$/i;
/** ISO 3166 only reserves these. */
const RESERVED_REGION = /^(?:uk|eu|un)$/i;

const verdicts = new Map<string, boolean>();
let names: Intl.DisplayNames[] | undefined;

/** The commonest slips have the right form, such as a country for a language (`jp`) or `en-UK`, so each part must exist. */
export function isHreflang(code: string): boolean {
  const verdict = verdicts.get(code) ?? judge(code);
  if (verdicts.size < 1000) verdicts.set(code, verdict);
  return verdict;
}

function judge(code: string): boolean {
  const [, language, script, region] = FORM.exec(code) ?? [];
  if (!language || RESERVED_REGION.test(region ?? '')) return code.toLowerCase() === 'x-default';
  names ??= (['language', 'script', 'region'] as const).map(
    (type) => new Intl.DisplayNames('en', { type, fallback: 'none' }),
  );
  const parts = [
    language.toLowerCase(),
    script?.toLowerCase().replace(/^./, (first) => first.toUpperCase()),
    region?.toUpperCase(),
  ];
  return parts.every((part, i) => part === undefined || names?.[i]?.of(part) !== undefined);
}
