import { range } from "../../collections.ts";
import type { Source } from "../../summarize/source.ts";

/** The source less some sentences, by their indices. Whatever else runs parallel to `sentences` must be cut here too. */
export function withoutSentences(source: Source, removed: number[]): Source {
  const isKept = (index: number) => !removed.includes(index);
  let end = 0;
  const documents = source.documents.map((document) => {
    const start = end;
    end += document.sentences.length;
    const cut = <Item>(items: Item[]) => items.filter((_, at) => isKept(start + at));
    const kept = cut(range(document.sentences.length));
    return {
      ...document,
      sentences: cut(document.sentences),
      isHeading: document.isHeading && cut(document.isHeading),
      leadIns: document.leadIns && cut(document.leadIns).map((at) => kept.indexOf(at)),
    };
  });
  return { ...source, documents, vectors: source.vectors?.filter((_, index) => isKept(index)) };
}
