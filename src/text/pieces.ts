import { HAN_AND_KANA } from "./scripts.ts";
import { countWords } from "./words.ts";

// A unit is a word, two Chinese characters, or up to 12 others of a run with no spaces. Counting them ignores line ends
// and Unicode form.
const UNIT = new RegExp(
  String.raw`(?:[${HAN_AND_KANA}]\p{M}{0,8}){1,2}[，、；：]?|(?:[^\s\p{M}${HAN_AND_KANA}]\p{M}{0,8}){1,12}|\p{M}{1,12}`,
  "gu",
);
const LONGEST_SENTENCE = 160;
const PIECE = { least: 40, most: 90 };

/** Where to cut a run too long to be a sentence, so that an encoder reads all of it and a summary can afford it. */
export function findCuts(sentence: string): number[] {
  // A unit and the space after it take two characters at least.
  if (sentence.length < 2 * LONGEST_SENTENCE) return [];
  if (!/[^ -~]/.test(sentence) && countWords(sentence) + sentence.length / 12 <= LONGEST_SENTENCE) return [];
  const ends = Array.from(sentence.matchAll(UNIT), (unit) => unit.index + unit[0].length);
  if (ends.length <= LONGEST_SENTENCE) return [];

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
