import { countWords } from "../../text/words.ts";
import { mapVariants } from "../rouge.ts";
import { pickUnder, summaryOf } from "../trial.ts";
import type { Experiment } from "./experiment.ts";

/** Builds the paper's method up a feature at a time. */
export const ablation: Experiment = {
  usesVectors: true,
  observe(trial) {
    const { analysis, parameters, scorer, picksOf } = trial;
    const without = (name: "beta" | "gamma") =>
      pickUnder(analysis, "HYBRID_RANK", { ...trial, parameters: { ...parameters, [name]: 0 } });
    const steps = {
      semantic: picksOf("MATCHSUM"),
      "+ position": without("gamma"),
      "+ centrality": without("beta"),
      "+ both": picksOf("HYBRID_RANK"),
      "+ MMR": picksOf("HYBRID_MMR"),
    };
    return Object.entries(steps).map(([step, picks]) => {
      const summary = summaryOf(analysis, picks);
      const rouge = scorer.score(summary);
      return { step, ...mapVariants((variant) => rouge[variant].f1), words: countWords(summary.join(" ")) };
    });
  },
};
