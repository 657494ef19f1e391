import { METHODS } from "../summarize/methods.ts";
import type { Note } from "../summarize/selection.ts";
import type { Embedded } from "./encoding/vector-cache.ts";
import type { Plan } from "./options.ts";
import type { Subject } from "./subject.ts";

const MAX_PAGES_NAMED = 10;

/** What the caller should know of the input, which the method cannot. */
export function subjectNotes(subject: Subject, plan: Plan, embedded?: Embedded): Note[] {
  return [
    ...blankNotes(subject),
    ...pageNotes(subject),
    ...truncationNotes(subject, embedded),
    ...pendingNotes(subject, plan),
  ];
}

function blankNotes({ documents }: Subject): Note[] {
  return documents.flatMap(({ spans }, at): Note[] =>
    spans.length > 0
      ? []
      : [{ code: "BLANK_DOCUMENT", message: `Document ${at + 1} holds no words, and was passed over.` }],
  );
}

function pageNotes({ documents }: Subject): Note[] {
  return documents.flatMap(({ text, structure }, at): Note[] => {
    const starts = structure?.pages ?? [];
    const empty = starts.flatMap((start, page) => (start === (starts[page + 1] ?? text.length) ? page + 1 : []));
    if (empty.length === 0) return [];
    const named = empty.slice(0, MAX_PAGES_NAMED).join(", ") + (empty.length > MAX_PAGES_NAMED ? ", …" : "");
    const which = documents.length > 1 ? `Document ${at + 1}` : "The document";
    const message = `${which} has no text on ${empty.length} of its ${starts.length} pages (${named}). A scanned page needs OCR to be read.`;
    return [{ code: "PAGES_WITHOUT_TEXT", message }];
  });
}

function truncationNotes({ model }: Subject, embedded?: Embedded): Note[] {
  const count = embedded?.embeddings.filter(({ truncated }) => truncated).length;
  if (!count) return [];
  const which = count === 1 ? "one text" : `${count} texts`;
  return [{ code: "TRUNCATED", message: `The encoder read only the first ${model.tokenLimit} tokens of ${which}.` }];
}

function pendingNotes({ corpus }: Subject, { method }: Plan): Note[] {
  if (!corpus?.pendingClusters || METHODS[method].parameters.length === 0) return [];
  const message = `The corpus's parameters do not include ${corpus.pendingClusters} of its clusters yet.`;
  return [{ code: "PARAMETERS_PENDING", message }];
}
