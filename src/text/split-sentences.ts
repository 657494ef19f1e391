import { findBlocks } from "./blocks.ts";
import { findBoundaries } from "./boundaries.ts";
import { rulesFor } from "./languages/index.ts";
import { findLostStops } from "./lost-stops.ts";
import { findCuts } from "./pieces.ts";
import { findSpacedStops } from "./spaced-stops.ts";
import { cutSpan, type Span } from "./span.ts";

/** Stored with each document's spans. Raise it when a change moves any boundary. */
export const SPLITTER_VERSION = 4;

/** Each divides the parts that the one before it left. */
const PASSES = [findBoundaries, findSpacedStops, findLostStops, findCuts];

/** The text's sentences, in order. Every character that is not white space lies in exactly one. */
export function splitSentences(text: string, language: string): Span[] {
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
  for (const block of findBlocks(text, rules)) divide(block, 0);
  return sentences;
}
