import { rulesFor } from "../languages/index.ts";
import { HAN_AND_KANA } from "../scripts.ts";
import { cutSpan, type Span } from "../spans.ts";
import { countWords } from "../words.ts";
import { findBlocks } from "./blocks.ts";
import { findBoundaries } from "./boundaries.ts";
import { findInlineItems } from "./inline-lists.ts";
import { findLostStops, findSpacedStops } from "./irregular-stops.ts";

/** Stored with each document's spans. Raise it when a change moves any boundary. */
export const SPLITTER_VERSION = 5;

/** Each divides the parts that the one before it left. */
const PASSES = [findInlineItems, findBoundaries, findSpacedStops, findLostStops, findCuts];

/**
 * The text's sentences, in order. Every character that is not white space lies in exactly one.
 * `keepsParagraphs` is for the text of a file, whose blank lines are sure to part paragraphs.
 */
export function splitSentences(text: string, language: string, keepsParagraphs = false): Span[] {
  const rules = rulesFor(language);
  const sentences: Span[] = [];
  const divide = (span: Span, pass: number) => {
    const part = text.slice(span.start, span.end);
    for (let next = pass; next < PASSES.length; next++) {
      const cuts = PASSES[next](part, rules);
      if (cuts.length === 0) continue;
      for (const piece of cutSpan(text, span, cuts)) divide(piece, next + 1);
      return;
    }
    sentences.push(span);
  };
  for (const block of findBlocks(text, rules, keepsParagraphs)) divide(block, 0);
  return sentences;
}

// A unit is a word, two Chinese characters, or up to 12 others of a run with no spaces. Counting them ignores line ends
// and Unicode form.
const UNIT = new RegExp(
  String.raw`(?:[${HAN_AND_KANA}]\p{M}{0,8}){1,2}[，、；：]?|(?:[^\s\p{M}${HAN_AND_KANA}]\p{M}{0,8}){1,12}|\p{M}{1,12}`,
  "gu",
);
const MAX_SENTENCE_LENGTH = 160;
const PIECE = { least: 40, most: 90 };

/** Where to cut a run too long to be a sentence, so that an encoder reads all of it and a summary can afford it. */
function findCuts(sentence: string): number[] {
  // A unit and the space after it take two characters at least.
  if (sentence.length < 2 * MAX_SENTENCE_LENGTH) return [];
  if (!/[^ -~]/.test(sentence) && countWords(sentence) + sentence.length / 12 <= MAX_SENTENCE_LENGTH) return [];
  const ends = Array.from(sentence.matchAll(UNIT), (unit) => unit.index + unit[0].length);
  if (ends.length <= MAX_SENTENCE_LENGTH) return [];

  const cuts: number[] = [];
  for (let first = 0; ends.length - first > PIECE.most; ) {
    const latest = Math.min(first + PIECE.most, ends.length - PIECE.least) - 1;
    let last = latest;
    for (let unit = latest; unit >= first + PIECE.least - 1; unit--) {
      if (pause(sentence, ends[unit]) > pause(sentence, ends[last])) last = unit;
    }
    cuts.push(ends[last]);
    first = last + 1;
  }
  return cuts;
}

/** How natural a break is at a position. */
function pause(sentence: string, position: number): number {
  if (/[，、；：]/.test(sentence[position - 1])) return 2;
  if (!/\s/.test(sentence[position])) return 0;
  if (/[;:]/.test(sentence[position - 1])) return 3;
  return sentence[position - 1] === "," ? 2 : 1;
}
