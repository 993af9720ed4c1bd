import { strToU8, zipSync } from 'fflate';

/** Text, a number, an empty cell, or a cell's attributes and content as XML. */
export type Cell = string | number | null | { attributes: string; xml: string };

/** A count of days, shown in the workbook's `format`. */
export const day = (days: number): Cell => ({ attributes: 's="1"', xml: `<v>${days}</v>` });

function cellXml(cell: Cell, place: string) {
  if (cell === null) return '';
  if (typeof cell === 'object') return `<c r="${place}" ${cell.attributes}>${cell.xml}</c>`;
  if (typeof cell === 'number') return `<c r="${place}"><v>${cell}</v></c>`;
  return `<c r="${place}" t="inlineStr"><is><t>${cell.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</t></is></c>`;
}

function rowXml(cells: Cell[], at: number) {
  const xml = cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${at + 1}`)).join('');
  return xml && `<row r="${at + 1}">${xml}</row>`;
}

/** An .xlsx file. A sheet is its rows, or their XML. */
export function workbook(
  sheets: Record<string, Cell[][] | string>,
  { format = 'dd/mm/yyyy', properties = '', level = 6 as 0 | 6 } = {},
) {
  const names = Object.keys(sheets);
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet';
  const parts: Record<string, string> = {
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${names.map((name, i) => `<sheet name="${name}" r:id="s${i}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, i) => `<Relationship Id="s${i}" Type="${type}" Target="worksheets/${i}.xml"/>`).join('')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="170" formatCode="${format.replaceAll('"', '&quot;')}"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="170"/></cellXfs></styleSheet>`,
  };
  for (const [i, rows] of Object.values(sheets).entries())
    parts[`xl/worksheets/${i}.xml`] =
      `<worksheet><sheetData>${typeof rows === 'string' ? rows : rows.map(rowXml).join('')}</sheetData></worksheet>`;
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level }),
  );
}

/** A small file whose only value is in the last cell that Excel has. */
export const VAST_WORKBOOK = workbook({ Vast: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' });
export const OLD_WORKBOOK = Buffer.from('d0cf11e0a1b11ae1', 'hex');
export const OTHER_ARCHIVE = Buffer.from(zipSync({ 'content.xml': strToU8('<office:document-content/>') }));
