/** A language, then perhaps a script and a region. Google does not read numeric regions such as `es-419`. */
const FORM = /^([a-z]{2})(?:-([a-z]{4}))?(?:-([a-z]{2}))?$/i;
/** The codes that ISO 3166-1 assigns. `Intl` also knows reserved, withdrawn and private ones, such as UK, YU and ZZ. */
const REGIONS = new Set(
  `AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY
  BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK
  FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR
  IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK
  ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM
  PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF
  TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS YE YT ZA ZM ZW`.split(/\s+/),
);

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
  if (!language) return code.toLowerCase() === 'x-default';
  if (region && !REGIONS.has(region.toUpperCase())) return false;
  names ??= (['language', 'script'] as const).map((type) => new Intl.DisplayNames('en', { type, fallback: 'none' }));
  const parts = [language.toLowerCase(), script?.toLowerCase().replace(/^./, (first) => first.toUpperCase())];
  return parts.every((part, i) => part === undefined || names?.[i]?.of(part) !== undefined);
}
