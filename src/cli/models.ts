import { type LocalModel, listLocalModels } from "../engine/encoding/open.ts";
import { readSettings } from "../engine/settings.ts";
import { groupBy } from "../lib/collections.ts";
import { print, printJson, terminalObservers } from "./terminal.ts";

type Row = Record<string, string | number>;

export async function listModels(names: string[], { fetch, json }: { fetch?: boolean; json?: boolean }): Promise<void> {
  const models = await listLocalModels(readSettings(), { names, fetch }, terminalObservers());
  if (json) for (const model of models) await printJson(model);
  else {
    const kinds = [...groupBy(models, ({ kind }) => kind).values()];
    await print(kinds.map((ofKind) => tableOf(ofKind.map(rowOf))).join("\n\n"));
  }
}

function rowOf(model: LocalModel): Row {
  const { name, tokenLimit: tokens } = model;
  const languages = model.languages.length > 3 ? model.languages.length : model.languages.join(" ") || "-";
  const fetched = model.fetched ? "yes" : "no";
  if (model.kind === "reranker") return { reranker: name, tokens, languages, fetched };
  const { dimensions, pooling, prefix } = model;
  return {
    encoder: name,
    dimensions,
    tokens,
    pooling,
    prefix: prefix ? JSON.stringify(prefix) : "-",
    languages,
    fetched,
  };
}

function tableOf(records: Row[]): string {
  const rows = [Object.keys(records[0]), ...records.map((record) => Object.values(record).map(String))];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const lines = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])).join("  "));
  return lines.map((line) => line.trimEnd()).join("\n");
}
