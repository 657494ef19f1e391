import { stemmer } from "stemmer";
import { getOrCreate, memoize } from "../lib/collections.ts";
import { mean, share } from "../lib/math.ts";
import { primaryLanguage } from "../text/languages/index.ts";
import { normalize } from "../text/normalize.ts";
import { scoringWords } from "../text/words.ts";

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

export const VARIANTS = ["rouge1", "rouge2", "rougeL", "rougeLsum"] as const;
export type Variant = (typeof VARIANTS)[number];

/** Each lies within 0…1. */
interface Overlap {
  precision: number;
  recall: number;
  f1: number;
}

export type Rouge = Record<Variant, Overlap>;

function overlapOf(hits: number, inSummary: number, inReference: number): Overlap {
  return {
    precision: share(hits, inSummary),
    recall: share(hits, inReference),
    f1: share(2 * hits, inSummary + inReference),
  };
}

export function meanOverlap(overlaps: Overlap[]): Overlap {
  const meanOf = (part: keyof Overlap) => mean(overlaps.map((overlap) => overlap[part]));
  return { precision: meanOf("precision"), recall: meanOf("recall"), f1: meanOf("f1") };
}

export function mapVariants<Value>(valueFor: (variant: Variant) => Value): Record<Variant, Value> {
  return Object.fromEntries(VARIANTS.map((variant) => [variant, valueFor(variant)])) as Record<Variant, Value>;
}

/** As in the original ROUGE script and in rouge-score. */
const MAX_UNSTEMMED_LENGTH = 3;

/** Numbers a text's words, accents kept. In English, words with one Porter stem get one number. */
function createTokenizer(language: string): (text: string) => number[] {
  const isEnglish = primaryLanguage(language) === "en";
  const byStem = new Map<string, number>();
  const byWord = new Map<string, number>();
  const numberOf = (word: string) =>
    getOrCreate(byStem, isEnglish && word.length > MAX_UNSTEMMED_LENGTH ? stemmer(word) : word, () => byStem.size);
  return (text) =>
    scoringWords(normalize(text)).map((word) => byWord.get(word) ?? getOrCreate(byWord, word, () => numberOf(word)));
}

/** A text's n-grams: how many there are, and the numbers of those that some reference holds. */
interface Grams {
  count: number;
  known: number[];
}

/** More than a Map can hold, and so more than there can be distinct tokens. */
const TOKEN_LIMIT = 2 ** 24;

/** ROUGE-1 or ROUGE-2 against references that are counted once, however many summaries are scored. */
function matchGrams(n: 1 | 2, references: number[][]) {
  const keysOf = (tokens: number[]) =>
    n === 1 ? tokens : tokens.slice(1).map((token, at) => token * TOKEN_LIMIT + tokens[at]);
  const numbers = new Map<number, number>();
  const held = references.map((tokens) => keysOf(tokens).map((key) => getOrCreate(numbers, key, () => numbers.size)));
  const allowances = held.map((grams) => {
    const counts = new Int32Array(numbers.size);
    for (const gram of grams) counts[gram]++;
    return counts;
  });

  return {
    gramsOf(tokens: number[]): Grams {
      const keys = keysOf(tokens);
      return { count: keys.length, known: keys.map((key) => numbers.get(key)).filter((gram) => gram !== undefined) };
    },
    /** Of some texts together, as a mean over the references. A gram is a hit at most as often as a reference has it. */
    score(parts: Grams[]): Overlap {
      const count = parts.reduce((total, part) => total + part.count, 0);
      return meanOverlap(
        allowances.map((allowance, at) => {
          const left = allowance.slice();
          let hits = 0;
          for (const { known } of parts) for (const gram of known) if (left[gram]-- > 0) hits++;
          return overlapOf(hits, count, held[at].length);
        }),
      );
    },
  };
}

/** The length of the longest common subsequence, in the memory of one row. */
function commonLength(reference: number[], summary: number[]): number {
  const row = new Int32Array(summary.length + 1);
  for (const token of reference) {
    for (let at = 1, diagonal = 0; at < row.length; at++) {
      const above = row[at];
      row[at] = token === summary[at - 1] ? diagonal + 1 : Math.max(above, row[at - 1]);
      diagonal = above;
    }
  }
  return row[summary.length];
}

/** The reference's places in a longest common subsequence. Lsum depends on which, so ties break as in rouge-score. */
function commonPlaces(reference: number[], sentence: number[]): number[] {
  const width = sentence.length + 1;
  const table = new Int32Array((reference.length + 1) * width);
  for (let i = 1; i <= reference.length; i++) {
    for (let j = 1, cell = i * width + 1; j < width; j++, cell++) {
      const isMatch = reference[i - 1] === sentence[j - 1];
      table[cell] = isMatch ? table[cell - width - 1] + 1 : Math.max(table[cell - width], table[cell - 1]);
    }
  }
  const places: number[] = [];
  for (let i = reference.length, j = sentence.length; i > 0 && j > 0; ) {
    if (reference[i - 1] === sentence[j - 1]) {
      places.push(--i);
      j--;
    } else if (table[i * width + j - 1] > table[(i - 1) * width + j]) j--;
    else i--;
  }
  return places;
}
