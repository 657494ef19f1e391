import { GistqlError } from "../lib/errors.ts";
import { mapInSlices } from "../lib/yielding.ts";
import type { Source } from "../summarize/analysis/source.ts";
import { normalize } from "../text/normalize.ts";
import { findLeadIns } from "../text/sentences/lists.ts";
import { type Document, normalizedTitle, outlineOf } from "./document.ts";

/** A larger cluster cannot be summarized, so it is not encoded and does not count in a corpus's parameters. */
export const MAX_SENTENCES = 50_000;

/** Smaller clusters stay in step with one another, so that a page of them shares its statements. */
const MAX_AT_ONCE = 500;
const mapAtOnce: typeof mapInSlices = async (items, map) => items.map(map);

/** A cluster as the methods take it. Blank documents are left out, so that they change no pick. */
export async function sourceOf(given: Document[]): Promise<Source> {
  const documents = given.filter(({ spans }) => spans.length > 0);
  const count = documents.reduce((total, { spans }) => total + spans.length, 0);
  if (count > MAX_SENTENCES) {
    const problem = `a cluster may have ${MAX_SENTENCES} sentences, and this has ${count}`;
    throw new GistqlError("LIMIT_EXCEEDED", problem, "documents");
  }
  const map = count > MAX_AT_ONCE ? mapInSlices : mapAtOnce;
  const places = documents.flatMap(({ text, spans }) => spans.map((span) => ({ text, span })));
  const texts = await map(places, ({ text, span }) => normalize(text.slice(span.start, span.end)));
  let end = 0;
  return {
    documents: await map(documents, (document) => {
      const start = end;
      end += document.spans.length;
      const { isHeading } = outlineOf(document);
      return {
        title: normalizedTitle(document),
        language: document.language,
        sentences: texts.slice(start, end),
        isHeading,
        leadIns: findLeadIns(
          document.text,
          document.spans,
          isHeading,
          document.language,
          document.structure?.items ?? [],
        ),
      };
    }),
  };
}
