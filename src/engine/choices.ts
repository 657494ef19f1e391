import { unique } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import { hasWords } from "../text/words.ts";
import type { Plan, SentenceRef } from "./options.ts";
import type { Subject } from "./subject.ts";

export interface Choices {
  pinned: number[];
  excluded: number[];
}

/** The sentences that the caller pinned and excluded, by their indices in the cluster. */
export function choicesIn({ documents, documentIndices, texts }: Subject, plan: Plan): Choices {
  const indexOf = ({ documentIndex, index }: SentenceRef, field: string) => {
    const count = documents[documentIndex]?.spans.length;
    if (count === undefined) throw refusal(`names a document past the last; there are ${documents.length}`, field);
    if (index >= count) throw refusal(`names a sentence past the last; its document has ${count}`, field);
    return documentIndices.indexOf(documentIndex) + index;
  };
  const excluded = plan.exclude.map((ref, at) => indexOf(ref, `options.exclude[${at}]`));
  const pinned = plan.pin.map((ref, at) => {
    const field = `options.pin[${at}]`;
    const index = indexOf(ref, field);
    if (excluded.includes(index)) throw refusal("names a sentence that is also excluded", field);
    if (!hasWords(texts[index])) throw refusal("names a sentence with no words", field);
    return index;
  });
  return { pinned: unique(pinned).sort((a, b) => a - b), excluded };
}

function refusal(problem: string, field: string): GistqlError {
  return new GistqlError("BAD_USER_INPUT", problem, field);
}
