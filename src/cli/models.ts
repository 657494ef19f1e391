import { type LocalModel, listLocalModels } from "../engine/encoding/open.ts";
import { readSettings } from "../engine/settings.ts";
import { print, printJson, terminalObservers } from "./terminal.ts";

const COLUMNS: Record<string, (model: LocalModel) => string | number> = {
  encoder: ({ name }) => name,
  dimensions: ({ dimensions }) => dimensions,
  tokens: ({ tokenLimit }) => tokenLimit,
  pooling: ({ pooling }) => pooling,
  prefix: ({ prefix }) => (prefix ? JSON.stringify(prefix) : "-"),
  languages: ({ languages }) => (languages.length > 3 ? languages.length : languages.join(" ") || "-"),
  fetched: ({ fetched }) => (fetched ? "yes" : "no"),
};

export async function listModels(names: string[], { fetch, json }: { fetch?: boolean; json?: boolean }): Promise<void> {
  const models = await listLocalModels(readSettings(), { names, fetch }, terminalObservers());
  if (json) for (const model of models) await printJson(model);
  else await print(tableOf(models));
}

function tableOf(models: LocalModel[]): string {
  const rows = [
    Object.keys(COLUMNS),
    ...models.map((model) => Object.values(COLUMNS).map((cell) => String(cell(model)))),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const lines = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])).join("  "));
  return lines.map((line) => line.trimEnd()).join("\n");
}
