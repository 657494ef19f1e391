import { getOrCreate, range } from "../../lib/collections.ts";
import { rankBy } from "../../lib/math.ts";
import { type Analysis, analyze } from "../../summarize/analysis/analysis.ts";
import type { Source } from "../../summarize/analysis/source.ts";
import type { Presentable } from "../../summarize/presentation.ts";
import { draw } from "../bootstrap.ts";
import { pickUnder, summaryOf } from "../trial.ts";
import type { Experiment } from "./experiment.ts";

/** If the picks mattered, a summary of what is left without them is worse than one without as many random sentences. */
export const deletion: Experiment = {
  usesVectors: false,
  prefers: "sentences",
  observe(trial, { at, methods }) {
    const { analysis, source, scorer, seed } = trial;
    const { length } = analysis.sentences;
    const shuffled = rankBy(range(length), [...draw(`${seed} deletion ${at}`, length, 2 ** 32)]);
    const rouge1Of = (from: Analysis, picks: Presentable) => scorer.scoreGrams(summaryOf(from, picks)).rouge1.f1;
    const remainders = new Map<string, Analysis>();
    return methods.map((method) => {
      const { picks } = trial.picksOf(method);
      const rouge1 = rouge1Of(analysis, trial.picksOf(method));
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

/** The source less some sentences, by their indices. Whatever else runs parallel to `sentences` must be cut here too. */
export function withoutSentences(source: Source, removed: number[]): Source {
  const isKept = (index: number) => !removed.includes(index);
  let end = 0;
  const documents = source.documents.map((document) => {
    const start = end;
    end += document.sentences.length;
    const cut = <Item>(items: Item[]) => items.filter((_, at) => isKept(start + at));
    const kept = cut(range(document.sentences.length));
    return {
      ...document,
      sentences: cut(document.sentences),
      isHeading: document.isHeading && cut(document.isHeading),
      leadIns: document.leadIns && cut(document.leadIns).map((at) => kept.indexOf(at)),
    };
  });
  return { ...source, documents, vectors: source.vectors?.filter((_, index) => isKept(index)) };
}
