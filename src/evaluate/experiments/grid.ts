import { getOrCreate } from "../../lib/collections.ts";
import type { Parameters } from "../../summarize/parameters.ts";
import { countWords } from "../../text/words.ts";
import { pickUnder, summaryOf } from "../trial.ts";
import type { Experiment, Row } from "./experiment.ts";

export const GRID_METHODS = ["HYBRID_MMR", "COVERAGE"] as const;
/** Of β and of γ. */
export const GRID_WEIGHTS = [0, 0.25, 0.5, 0.75, 1];
/** No penalty, and then the range that an estimate can take. */
export const GRID_LAMBDAS = [0, 0.35, 0.6, 0.85];
export const ESTIMATED = "estimated";

const POINTS = GRID_LAMBDAS.flatMap((lambda) =>
  GRID_WEIGHTS.flatMap((gamma) => GRID_WEIGHTS.map((beta) => ({ beta, gamma, lambda }))),
);

/** Shows what estimating β, γ and λ from the source loses against tuning them on the references. */
export const grid: Experiment = {
  usesVectors: true,
  prefers: "words",
  observe(trial) {
    const { analysis, scorer } = trial;
    // Neighbouring points mostly pick the same sentences.
    const scored = new Map<string, Row>();
    const score = (summary: string[]) =>
      getOrCreate(scored, summary.join("\n"), () => {
        const { rouge1, rouge2 } = scorer.scoreGrams(summary);
        return { rouge1: rouge1.f1, rouge2: rouge2.f1, words: countWords(summary.join(" ")) };
      });
    return GRID_METHODS.flatMap((method) => {
      const rowAt = (point: string, { beta, gamma, lambda }: Parameters) => {
        const parameters = { beta, gamma, lambda };
        return {
          method,
          point,
          ...parameters,
          ...score(
            summaryOf(
              analysis,
              pickUnder(analysis, method, { ...trial, parameters: { ...trial.parameters, ...parameters } }),
            ),
          ),
        };
      };
      return [
        rowAt(ESTIMATED, trial.parameters),
        ...POINTS.map((point) => rowAt(Object.values(point).join(" / "), point)),
      ];
    });
  },
};
