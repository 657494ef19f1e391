// How a text is written in a cell so that it stays text, in a spreadsheet and on a terminal, and can be read back.

/** A spreadsheet runs a cell that opens so, unless an apostrophe comes first (OWASP, "CSV Injection"). */
const FORMULA = /^'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const CONTROL = /[^\P{Cc}\n\t\r]|\r(?!\n)/u;

/** Names the row's cells that are JSON strings, as those with control characters are. */
export const ESCAPED_COLUMN = "escaped";

export function rowOf(columns: string[], values: Record<string, unknown>): string[] {
  const escaped: string[] = [];
  const cells = columns.map((column) => {
    const value = values[column] ?? "";
    if (typeof value !== "string") return jsonOf(value);
    if (!CONTROL.test(value)) return value;
    escaped.push(column);
    return jsonOf(value);
  });
  return [...cells, escaped.join(" ")].map((cell) => (FORMULA.test(cell) ? `'${cell}` : cell));
}

export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** JSON escapes the first block of control characters, but not the second. */
export function jsonOf(value: unknown): string {
  return JSON.stringify(value).replace(/\p{Cc}/gu, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
}
