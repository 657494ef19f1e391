import type { LlmFindings, Match } from "../llm/findings.ts";
import type { ProtocolResults } from "../results.ts";
import { type Column, percent, type Table, tableOf } from "./table.ts";

export interface ShownFindings {
  title: string;
  /** Ends with a line for each cause of failure. */
  about: string[];
  table: Table;
}

const count = <Name extends string>(name: Name, heading: string = name): Column<Record<Name, number>> => [
  heading,
  (row) => String(row[name]),
];
const share = (name: "winShare" | "agreement", heading: string): Column<Match> => [
  heading,
  ({ [name]: value }) => (value === null ? "none" : percent(value)),
];

export function showLlmFindings({ llm }: ProtocolResults): ShownFindings[] {
  return llm ? [...showBaseline(llm), ...showJudge(llm)] : [];
}

function showBaseline({ model, baseline }: LlmFindings): ShownFindings[] {
  if (!baseline) return [];
  const about = [
    "A cluster that failed is scored as an empty summary, which lowers LLM's scores.",
    ...causesOf("LLM", baseline.failures),
  ];
  const table = tableOf(
    [baseline],
    [["system", () => "LLM"], count("clusters"), count("failed"), count("cut"), count("unknown", "unknown numbers")],
  );
  return [{ title: `The LLM baseline, by ${model}`, about, table }];
}

function showJudge({ model, judge }: LlmFindings): ShownFindings[] {
  if (judge.length === 0) return [];
  const nameOf = ({ system, against }: Match) => `${system} against ${against}`;
  const about = [
    "Each pair is shown in both orders. wins is the first system's share of the verdicts, with a tie as half.",
    "won, lost and tied held in both orders, and split did not. Clusters that failed are in neither share.",
    ...judge.flatMap((match) => causesOf(nameOf(match), match.failures)),
  ];
  const counts = (["won", "lost", "tied", "split", "identical", "failed", "cut"] as const).map((name) => count(name));
  const table = tableOf(judge, [
    ["pair", nameOf],
    share("winShare", "wins"),
    share("agreement", "orders agree"),
    ...counts,
  ]);
  return [{ title: `Pairwise judgements, by ${model}`, about, table }];
}

function causesOf(name: string, failures: Record<string, number>): string[] {
  return Object.entries(failures).map(([cause, clusters]) => `${name}, ${clusters} failed: ${cause}`);
}
