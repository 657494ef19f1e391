import type { Review } from "../library/index.ts";

/** As the API gives it. */
export interface ShownReview extends Omit<Review, "citations"> {
  citations: { number: number; documentIndex: number; sentence: { index: number; text: string } }[];
}

const VERDICTS: Record<Review["verdict"], string> = {
  SUMMARY: "the summary (A) is better than the first sentences (B)",
  BASELINE: "the first sentences (B) are better than the summary (A)",
  TIE: "the summary (A) and the first sentences (B) are as good as each other",
};

export function reviewText({ model, verdict, reasoning, citations }: ShownReview, baseline: string): string {
  const cited = citations
    .toSorted((a, b) => a.number - b.number)
    .map(({ number, sentence }) => `[${number}] ${sentence.text.replace(/\s+/g, " ")}`);
  return [`Review by ${model}: ${VERDICTS[verdict]}.`, `B: ${baseline}`, reasoning, cited.join("\n")]
    .filter(Boolean)
    .join("\n\n");
}
