import { parse } from "csv-parse/sync";
import { GistqlError, messageOf } from "../errors.ts";

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

const DELIMITERS = [",", ";", "\t", "|"];
/** A sheet's title and notes, or Excel's `sep=` line, may stand above the header. */
const MOST_ROWS_ABOVE = 20;

/** The header and the rows below it that are not empty. The delimiter is the one that gives a header. */
export function readTable(source: string, isHeader: (cells: string[]) => boolean, name: string) {
  const headers = DELIMITERS.flatMap((delimiter) => {
    const top = rowsOf(source, { delimiter, to: MOST_ROWS_ABOVE, skip_records_with_error: true });
    const header = top.find(({ cells }) => isHeader(cells));
    return header ? { delimiter, ...header } : [];
  });
  const [header] = headers.sort((a, b) => a.number - b.number || b.cells.length - a.cells.length);
  if (!header) return undefined;
  try {
    const rows = rowsOf(source, { delimiter: header.delimiter }).slice(header.number);
    return { header: header.cells, rows: rows.filter(({ cells }) => cells.some((cell) => cell.trim())) };
  } catch (error) {
    throw new GistqlError("BAD_USER_INPUT", `is not CSV: ${messageOf(error)}`, name);
  }
}

function rowsOf(source: string, options: { delimiter: string; to?: number; skip_records_with_error?: boolean }): Row[] {
  const records = parse(source, {
    ...options,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    trim: true,
  });
  return records.map((cells, at) => ({ number: at + 1, cells }));
}
