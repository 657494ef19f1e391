import { getOrCreate } from "../../lib/collections.ts";
import type { Plan } from "../plan.ts";
import type { ProtocolResults } from "../results.ts";
import type { ProtocolName, Trial } from "../trial.ts";
import type { Context, Row } from "./experiment.ts";
import { EXPERIMENTS } from "./index.ts";

type Findings = ProtocolResults["experiments"];

/** The experiments that belong to one protocol, to be shown a file's clusters one by one. */
export function startExperiments(plan: Plan, protocol: ProtocolName, tools: Pick<Context, "steps" | "encoder">) {
  const methods = plan.methods.filter((name) => name !== "ORACLE");
  const running = plan.experiments
    .filter((name) => plan.protocols.length === 1 || (EXPERIMENTS[name].prefers ?? protocol) === protocol)
    .map((name) => ({ name, means: createMeans() }));
  return {
    async observe(trial: Trial, at: number): Promise<void> {
      for (const { name, means } of running)
        means.add(await EXPERIMENTS[name].observe(trial, { ...tools, methods, at }));
    },
    conclude: (): Findings => Object.fromEntries(running.map(({ name, means }) => [name, means.rows()])),
  };
}

export function meanOfFindings(files: Findings[]): Findings {
  const byExperiment = new Map<string, ReturnType<typeof createMeans>>();
  for (const [name, rows] of files.flatMap(Object.entries)) getOrCreate(byExperiment, name, createMeans).add(rows);
  return Object.fromEntries(Array.from(byExperiment, ([name, means]) => [name, means.rows()]));
}

interface Group {
  means: Row;
  counts: Record<string, number>;
}

/** Running means, since a grid has too many rows to keep. */
function createMeans() {
  const groups = new Map<string, Group>();
  return {
    add(rows: Row[]): void {
      for (const row of rows) {
        const key = Object.values(row)
          .filter((value) => typeof value === "string")
          .join("\n");
        const { means, counts } = getOrCreate(groups, key, (): Group => ({ means: { ...row }, counts: {} }));
        for (const [column, value] of Object.entries(row)) {
          if (typeof value === "string") continue;
          counts[column] = (counts[column] ?? 0) + 1;
          const before = Number(means[column] ?? 0);
          means[column] = before + (value - before) / counts[column];
        }
      }
    },
    rows: () => Array.from(groups.values(), ({ means }) => means),
  };
}
