import { pipeline } from "node:stream/promises";
import { ESCAPED_COLUMN, rowOf } from "./csv-cells.ts";

/** As RFC 4180 has it, after the byte-order mark without which Excel does not read UTF-8. */
export function printCsv(columns: string[], records: AsyncIterable<Record<string, unknown>>): Promise<void> {
  async function* lines() {
    // The header waits for the first record, so that a failed query prints nothing.
    let header = `\ufeff${[...columns, ESCAPED_COLUMN].join(",")}\r\n`;
    for await (const record of records) {
      const cells = rowOf(columns, record).map((cell) => cell && `"${cell.replaceAll('"', '""')}"`);
      yield `${header}${cells.join(",")}\r\n`;
      header = "";
    }
    yield header;
  }
  return pipeline(lines, process.stdout, { end: false });
}
