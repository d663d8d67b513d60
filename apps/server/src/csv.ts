/** CSV that spreadsheets read rightly, and in which no user's text runs as a formula. */
import { stringify } from 'csv-stringify/sync'

/** Spreadsheets take no more than 32,767 characters in a cell. */
const MAX_CELL = 32_000

/** A column is the key of its value in each row, with a heading if that differs. */
export function writeCsv(columns: (string | { key: string; header: string })[], rows: unknown[]): string {
  return stringify(rows, {
    columns,
    header: true,
    // Without the mark, Excel takes the file for Latin-1.
    bom: true,
    record_delimiter: 'windows',
    // Where semicolons separate the cells, an unquoted one would start a cell that is not escaped.
    quoted_string: true,
    escape_formulas: true,
    cast: { string: (text) => (text.length > MAX_CELL ? `${text.slice(0, MAX_CELL)}…` : text) },
  })
}
