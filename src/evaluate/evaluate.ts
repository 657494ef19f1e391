import { unique } from "../collections.ts";
import type { Engine } from "../engine/index.ts";
import { RESAMPLES } from "./bootstrap.ts";
import { prepareDatasets } from "./dataset.ts";
import { meanOfFindings } from "./experiments/run.ts";
import { openPanel, type Panel } from "./llm/panel.ts";
import type { Plan, Watcher } from "./plan.ts";
import type { Outcome, Results } from "./results.ts";
import { runDataset } from "./run-dataset.ts";
import { standingsOf, tallyMean } from "./standings.ts";

type FileRun = Awaited<ReturnType<typeof runDataset>>;

/** Scores the methods and outside systems against each file's references. */
export async function evaluate(engine: Engine, plan: Plan, watcher: Watcher): Promise<Results> {
  const panel = openPanel(plan, engine.reviewer);
  const runs: FileRun[] = [];
  for (const dataset of await prepareDatasets(engine, plan, watcher)) {
    runs.push(await runDataset(dataset, plan, engine.sources, watcher, panel));
  }
  return {
    seed: plan.seed,
    resamples: RESAMPLES,
    files: runs.map(({ results }) => results),
    mean: runs.length > 1 ? meanOver(runs, plan, panel) : undefined,
  };
}

function meanOver(runs: FileRun[], plan: Plan, panel?: Panel): Outcome {
  return {
    name: `Mean over ${runs.length} files`,
    protocols: plan.protocols.map((protocol, at) => {
      const files = runs.map(({ results }) => results.protocols[at]);
      const amounts = unique(files.map(({ amount }) => amount));
      return {
        protocol,
        amount: amounts.length === 1 ? amounts[0] : null,
        systems: standingsOf(tallyMean(runs.map(({ tallies }) => tallies[at]))),
        experiments: meanOfFindings(files.map(({ experiments }) => experiments)),
        llm: panel?.conclude(runs.map(({ records }) => records[at])),
      };
    }),
  };
}
