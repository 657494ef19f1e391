import type * as inner from "../engine/index.ts";
import { reviewOf } from "../engine/review.ts";
import { GistqlError } from "../lib/errors.ts";
import { placed } from "./plain-reasons.ts";
import type { SummaryDetails } from "./types/requests.ts";
import type { Reviewed } from "./types/summaries.ts";

/** As in the API, a review that fails does not take the summary with it. */
export async function plainReview(rationale: inner.Rationale, details: SummaryDetails): Promise<Reviewed> {
  try {
    const { citations, ...review } = await reviewOf(rationale);
    const cited = citations.map(({ number, index }) => ({
      number,
      sentence: placed(rationale.summary, index, details),
    }));
    return { review: { ...review, citations: cited }, reviewError: null };
  } catch (error) {
    if (!(error instanceof GistqlError)) throw error;
    return { review: null, reviewError: { code: error.code, message: error.message } };
  }
}
