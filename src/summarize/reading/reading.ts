// How each sentence reads out of its text. Few sentences come near being picked, so each is read only when asked about.
import { lazy, memoize } from "../../lib/collections.ts";
import { isQuestion } from "../../text/punctuation.ts";
import type { StemmedConcepts } from "../analysis/concepts.ts";
import type { Sentence } from "../analysis/sentences.ts";
import { compress, compressSpeech } from "./compression.ts";
import { debrisIn } from "./debris.ts";
import type { Flaw } from "./flaws.ts";
import { findQuotations, type Passage, tokensOf } from "./passage.ts";
import { needsIn } from "./references.ts";

export type Reading = ReturnType<typeof readingOf>;

export function readingOf(sentences: Sentence[], concepts: () => StemmedConcepts, rulesAt: Passage["rulesAt"]) {
  const compressed = memoize((index: number) =>
    sentences[index].isSpoken
      ? compressSpeech(sentences[index].text, rulesAt(index))
      : compress(sentences[index].text, sentences[index].depth, rulesAt(index)),
  );
  const textAt = (index: number) => compressed(index).alone;
  const tokensAt = memoize((index: number) => tokensOf(textAt(index), rulesAt(index)));
  const topicsAt = memoize((index: number) => concepts().words[index].filter((word) => concepts().isTopical[word]));
  const lostConnective = (index: number) => compressed(index).alone !== compressed(index).inContext;
  const passage = {
    sentences,
    lostConnective,
    concepts,
    rulesAt,
    textAt,
    tokensAt,
    topicsAt,
    quotations: lazy(() => findQuotations(sentences)),
  };
  const debrisAt = memoize(debrisIn(passage));
  const isProse = (index: number) => !sentences[index].isHeading && [undefined, "RUN_ON"].includes(debrisAt(index));
  return {
    compressed,
    tokensAt,
    topicsAt,
    isProse,
    /** Those that no other pick can mend. */
    flawsAt: memoize((index: number): Flaw[] => {
      const debris = debrisAt(index);
      const { firstPerson } = rulesAt(index);
      // Not "(i)" or "i.e.".
      const isFirstPerson = tokensAt(index).some(
        ({ word, isQuoted }) =>
          !isQuoted && firstPerson.has(word) && (word !== "i" || /(?:^| )[Ii][ '’]/.test(textAt(index))),
      );
      const flaws: (Flaw | undefined | false)[] = [
        debris,
        isFirstPerson && !sentences[index].speaker && "FIRST_PERSON",
        isQuestion(textAt(index)) && "QUESTION",
        /[:：](?: …)?$/.test(textAt(index)) && "LEAD_IN",
      ];
      return flaws.filter((flaw) => typeof flaw === "string");
    }),
    needsAt: memoize(needsIn(passage, isProse)),
  };
}
