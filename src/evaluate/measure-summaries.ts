import type { EncoderModel } from "../encoder/encoder.ts";
import type { Sources } from "../engine/sources.ts";
import { countWords } from "../text/words.ts";
import { createFlawCounter } from "./flaws.ts";
import { findRepeats } from "./repeats.ts";
import type { Measures } from "./standings.ts";
import type { Trial } from "./trial.ts";

export interface NamedSummary {
  name: string;
  sentences: string[];
  /** The same as the source has them, where they may have been compressed. */
  originals?: string[];
}

export async function measureSummaries(
  summaries: NamedSummary[],
  { source, scorer, protocol }: Trial,
  language: string,
  judge: EncoderModel | undefined,
  sources: Sources,
): Promise<Measures[]> {
  const countFlaws = createFlawCounter(source, language);
  const repeats =
    judge &&
    (await findRepeats(
      summaries.map(({ sentences }) => sentences),
      judge,
      sources,
    ));
  return summaries.map(({ name, sentences, originals }, at) => {
    const length = { words: countWords(sentences.join(" ")), sentences: sentences.length };
    return {
      name,
      rouge: scorer.score(sentences),
      ...length,
      overBudget: Number(length[protocol.unit] > protocol.amount),
      repeats: repeats ? Number(repeats[at]) : null,
      ...countFlaws(sentences, originals),
    };
  });
}
