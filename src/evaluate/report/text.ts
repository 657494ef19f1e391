import type { QuestionResults } from "../questions.ts";
import type { Outcome, Results } from "../results.ts";
import {
  describeFile,
  differenceTable,
  LEGEND,
  overviewTable,
  protocolTitle,
  scoreTable,
  showExperiments,
  showLlmFindings,
  type Table,
} from "./tables.ts";

/** Each file, then the mean and the overview: the end of the output is what stays on the screen. */
export function textReport(results: Results): string {
  const { files, mean } = results;
  const overviews = mean?.protocols.map(
    (protocol, at) => `-- ${protocolTitle(protocol)}: R-1 / R-2 (words)\n${layOut(overviewTable(results, at))}`,
  );
  return [
    ...files.flatMap((file) => outcomeBlocks(file, describeFile(file))),
    ...(mean && overviews ? [...outcomeBlocks(mean, []), "==> Overview <==", ...overviews] : []),
    LEGEND.join("\n"),
  ].join("\n\n");
}

function outcomeBlocks({ name, protocols }: Outcome, description: string[]): string[] {
  const blocks = protocols.flatMap((protocol) => {
    const differences = differenceTable(protocol.systems);
    return [
      `-- ${protocolTitle(protocol)}\n${layOut(scoreTable(protocol.systems))}`,
      ...(differences ? [layOut(differences)] : []),
      ...[...showLlmFindings(protocol), ...showExperiments(protocol)].map(({ title, about, table }) =>
        [`-- ${title} (${protocolTitle(protocol).toLowerCase()})`, about, layOut(table)].flat().join("\n"),
      ),
    ];
  });
  return [[`==> ${name} <==`, ...description].join("\n"), ...blocks];
}

export function questionReport(files: QuestionResults[]): string {
  const percent = (share: number | null) => (share === null ? "-" : `${(100 * share).toFixed(1)}%`);
  const blocks = files.map(({ path, questions, cap, systems }) => {
    const rows = systems.map(({ name, answer, support, unmatched, words }) => [
      name,
      ...[answer, support, unmatched].map(percent),
      words?.toFixed(0) ?? "-",
    ]);
    const table = layOut({ headings: ["system", "answer", "support", "unmatched", "words"], rows });
    return `==> ${path} <==\nQuestions: ${questions}. At most ${cap} words.\n${table}`;
  });
  const legend = [
    "answer: the context holds an answer. support: it holds every supporting sentence.",
    "unmatched: it has the note QUERY_UNMATCHED. NO_RERANK is COVERAGE without the reranker.",
  ];
  return [...blocks, legend.join("\n")].join("\n\n");
}

function layOut({ headings, rows }: Table): string {
  const lines = [headings, ...rows];
  const widths = headings.map((_, at) => Math.max(...lines.map((cells) => cells[at].length)));
  const pad = (cell: string, at: number) => (at === 0 ? cell.padEnd(widths[at]) : cell.padStart(widths[at]));
  return lines.map((cells) => cells.map(pad).join("  ").trimEnd()).join("\n");
}
