import type { Consultant } from "../../explain/review/consult.ts";
import { askEditor, type Choice, comparisonOf, haveSameSentences } from "../../explain/review/editor.ts";
import type { Source } from "../../summarize/source.ts";
import { sentencesOf } from "../cases.ts";

/** Of the first summary's points, 1 for a win and a half for a tie, when it stood as A and when it stood as B. */
export interface Bout {
  points: [number, number];
  isIdentical: boolean;
  isCut: boolean;
}

const POINTS_OF_A: Record<Choice, number> = { A: 1, TIE: 0.5, B: 0 };

/** Asks in both orders, since models favour one position. They are told no system's name, and see no reference. */
export async function judgePair(consultant: Consultant, { documents }: Source, pair: string[][]): Promise<Bout> {
  const indices = new Map(sentencesOf({ documents }).map((text, index) => [text, index]));
  const [first, second] = pair.map((sentences) => sentences.map((text) => ({ text, index: indices.get(text) })));
  if (haveSameSentences(first, second)) return { points: [0.5, 0.5], isIdentical: true, isCut: false };
  const asA = await askEditor(consultant, comparisonOf({ documents }, first, second, "en"));
  const asB = await askEditor(consultant, comparisonOf({ documents }, second, first, "en"));
  return {
    points: [POINTS_OF_A[asA.choice], 1 - POINTS_OF_A[asB.choice]],
    isIdentical: false,
    isCut: [...asA.notes, ...asB.notes].some(({ code }) => code === "SOURCE_CUT"),
  };
}
