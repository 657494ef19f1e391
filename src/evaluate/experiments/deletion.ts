import { getOrCreate, range } from "../../collections.ts";
import { analyze, type Cluster } from "../../summarize/cluster.ts";
import { rankBy } from "../../summarize/math.ts";
import type { Presentable } from "../../summarize/presentation.ts";
import { draw } from "../draws.ts";
import { pickUnder } from "../protocols.ts";
import { summaryOf } from "../trial.ts";
import type { Experiment } from "./experiment.ts";
import { withoutSentences } from "./without-sentences.ts";

/** If the picks mattered, a summary of what is left without them is worse than one without as many random sentences. */
export const deletion: Experiment = {
  usesVectors: false,
  prefers: "sentences",
  observe(trial, { at, methods }) {
    const { cluster, source, scorer, seed } = trial;
    const { length } = cluster.sentences;
    const shuffled = rankBy(range(length), [...draw(`${seed} deletion ${at}`, length, 2 ** 32)]);
    const rouge1Of = (from: Cluster, picks: Presentable) => scorer.scoreGrams(summaryOf(from, picks)).rouge1.f1;
    const remainders = new Map<string, Cluster>();
    return methods.map((method) => {
      const { picks } = trial.picksOf(method);
      const rouge1 = rouge1Of(cluster, trial.picksOf(method));
      const dropWithout = (removed: number[]) => {
        const rest = getOrCreate(remainders, removed.toSorted().join(), () =>
          analyze(withoutSentences(source, removed)),
        );
        return rouge1 - rouge1Of(rest, pickUnder(rest, method, trial));
      };
      return { method, rouge1, drop: dropWithout(picks), randomDrop: dropWithout(shuffled.slice(0, picks.length)) };
    });
  },
};
