import { GistqlError } from "../errors.ts";
import { ESCAPED_COLUMN, unguarded } from "./csv-cells.ts";
import { type DateOrder, instantOf, orderShownBy } from "./csv-dates.ts";
import { readTable } from "./csv-table.ts";
import { nameOfFile, readText } from "./files.ts";

/** Each field's headers, the best first, in lower case and with only their letters. */
const HEADERS: Record<string, string[]> = {
  text: ["text", "content", "body"],
  title: ["title", "headline"],
  key: ["key"],
  cluster: ["cluster"],
  language: ["language", "lang"],
  url: ["url", "link"],
  publishedAt: ["publishedat", "published", "date"],
  format: ["format"],
  metadata: ["metadata"],
  structure: ["structure"],
  encoder: ["encoder"],
  [ESCAPED_COLUMN]: [ESCAPED_COLUMN],
};

const spellingOf = (header: string) => header.toLowerCase().replace(/[\s_-]/g, "");
const refuse = (problem: string, name: string) => new GistqlError("BAD_USER_INPUT", problem, name);

/** A table's rows as the values that JSON Lines would give. Columns that name no field are kept as metadata. */
export async function readCsv(path: string, dates?: DateOrder): Promise<{ name: string; value: unknown }[]> {
  const file = nameOfFile(path);
  const table = readTable(
    await readText(path),
    (cells) => cells.some((cell) => HEADERS.text.includes(spellingOf(cell))),
    file,
  );
  if (!table) throw refuse("has no header row with a column named text", file);
  const { header, rows } = table;
  if (rows.length === 0) throw refuse("has no rows below its header", file);
  const spellings = header.map(spellingOf);
  const twice = header.find((_, at) => spellings[at] && spellings.indexOf(spellings[at]) < at);
  if (twice) throw refuse(`has two columns named ${twice}`, file);
  const fields = new Map(
    Object.entries(HEADERS).map(([field, names]) => [
      spellings.indexOf(names.find((name) => spellings.includes(name)) ?? "-"),
      field,
    ]),
  );
  const dateColumn = header.findIndex((_, at) => fields.get(at) === "publishedAt");
  const order = dates ?? orderShownBy(rows.map(({ cells }) => cells[dateColumn] ?? ""));

  return rows.map(({ number, cells }) => {
    const name = `${file}, row ${number}`;
    const known: [string, string][] = [];
    const others: [string, string][] = [];
    for (const [at, cell] of cells.entries()) {
      if (!cell) continue;
      if (at >= header.length) throw refuse("has more cells than the header; put its text in double quotes", name);
      const field = fields.get(at);
      (field ? known : others).push([field ?? (header[at] || `column ${at + 1}`), unguarded(cell)]);
    }
    return { name, value: documentFrom(Object.fromEntries(known), others, order, name) };
  });
}

function documentFrom(
  { [ESCAPED_COLUMN]: escaped, publishedAt, format, ...cells }: Record<string, string>,
  others: [string, string][],
  order: DateOrder | undefined,
  name: string,
) {
  const value: Record<string, unknown> = { text: "", ...cells, format: format?.toUpperCase() };
  for (const field of ["metadata", "structure", ...(escaped?.split(" ") ?? [])]) {
    try {
      if (cells[field]) value[field] = JSON.parse(cells[field]);
    } catch {
      throw refuse("is not JSON", `${name}: ${field}`);
    }
  }
  if (publishedAt) value.publishedAt = instantOf(publishedAt, order, name);
  if (others.length > 0) {
    const { metadata = {} } = value;
    const own = metadata?.constructor === Object ? metadata : { metadata };
    value.metadata = { ...Object.fromEntries(others), ...own };
  }
  return value;
}
