import type { Span } from "../text/span.ts";
import { scoringWords } from "../text/words.ts";

const WRITTEN_RUN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad]*/gu;

/** Where each of `scoringWords` stands in a text. */
export function locateWords(text: string): Span[] {
  return Array.from(text.matchAll(WRITTEN_RUN)).flatMap(({ 0: run, index }) => {
    const words = scoringWords(run);
    const whole = { start: index, end: index + run.length };
    // A run of a script without spaces has several words. Folding may change their lengths, and then each is all of it.
    if (words.join("").length !== run.length) return words.map(() => whole);
    let end = index;
    return words.map(({ length }) => {
      end += length;
      return { start: end - length, end };
    });
  });
}
