import { setTimeout } from "node:timers/promises";
import { GistqlError } from "../../lib/errors.ts";
import { LlmFailure } from "../../llm/errors.ts";
import type { Consultant } from "../../llm/prompt.ts";
import { askEditor, type Choice, comparisonOf, haveSameSentences } from "../../llm/review.ts";
import type { Source } from "../../summarize/analysis/source.ts";
import { sentencesOf } from "../dataset.ts";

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

export type Outcome<Value> = { value: Value; failure?: undefined } | { value?: undefined; failure: string };
type Attempt = <Value>(call: () => Promise<Value>) => Promise<Outcome<Value>>;

const RATE_LIMIT = { tries: 3, longestWaitSeconds: 60 };

/** Makes one run's calls. A failure is a result, to be counted, unless it shows that no call can work. */
export function startAttempts(): Attempt {
  let hasWorked = false;
  return async (call) => {
    for (let tries = 1; ; tries++) {
      try {
        const value = await call();
        hasWorked = true;
        return { value };
      } catch (error) {
        if (!(error instanceof GistqlError)) throw error;
        const { isSetup, retryAfterSeconds } = error instanceof LlmFailure ? error.traits : {};
        if (isSetup && !hasWorked) throw error;
        if (retryAfterSeconds === undefined || tries === RATE_LIMIT.tries) return { failure: error.message };
        await setTimeout(1000 * Math.min(retryAfterSeconds, RATE_LIMIT.longestWaitSeconds));
      }
    }
  };
}
