import { memoize } from "../../collections.ts";
import { matchGrams } from "./grams.ts";
import { meanOverlap, overlapOf, type Rouge } from "./scores.ts";
import { commonLength, commonPlaces } from "./subsequence.ts";
import { createTokenizer } from "./tokens.ts";

export type Scorer = ReturnType<typeof createScorer>;

/** ROUGE (Lin, 2004) against one cluster's references. A summary and a reference are each a list of sentences. */
export function createScorer(references: string[][], language: string) {
  // The summaries of a cluster share most of their sentences.
  const tokensOf = memoize(createTokenizer(language));
  const wholeOf = (sentences: string[]) => ([] as number[]).concat(...sentences.map(tokensOf));
  const wholes = references.map(wholeOf);
  const vocabulary = new Set(wholes.flat());
  const matchers = [matchGrams(1, wholes), matchGrams(2, wholes)];

  /** For each reference, the places in it that a sentence matches, one reference sentence at a time. */
  const placesOf = memoize((sentence: string) =>
    references.map((parts) => {
      let end = 0;
      return parts.map(tokensOf).flatMap((part) => {
        end += part.length;
        return commonPlaces(part, tokensOf(sentence)).map((place) => end - part.length + place);
      });
    }),
  );

  function scoreGrams(summary: string[]): Pick<Rouge, "rouge1" | "rouge2"> {
    const tokens = wholeOf(summary);
    const [rouge1, rouge2] = matchers.map((matcher) => matcher.score([matcher.gramsOf(tokens)]));
    return { rouge1, rouge2 };
  }

  function score(summary: string[]): Rouge {
    const tokens = wholeOf(summary);
    const matchable = tokens.filter((token) => vocabulary.has(token));
    const meanOf = (hitsIn: (whole: number[], at: number) => number) =>
      meanOverlap(wholes.map((whole, at) => overlapOf(hitsIn(whole, at), tokens.length, whole.length)));
    return {
      ...scoreGrams(summary),
      rougeL: meanOf((whole) => commonLength(whole, matchable)),
      rougeLsum: meanOf((whole, at) => {
        const union = new Set(summary.flatMap((sentence) => placesOf(sentence)[at]));
        return countShared(
          Array.from(union, (place) => whole[place]),
          matchable,
        );
      }),
    };
  }

  return { score, scoreGrams, tokensOf, matchers };
}

/** Each of the summary's tokens can be matched once. */
function countShared(matched: number[], summary: number[]): number {
  const left = new Map<number, number>();
  for (const token of summary) left.set(token, (left.get(token) ?? 0) + 1);
  return matched.filter((token) => {
    const count = left.get(token) ?? 0;
    left.set(token, count - 1);
    return count > 0;
  }).length;
}
