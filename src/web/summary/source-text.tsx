import { type CSSProperties, Fragment } from "react";
import type { ExplainedFragment, ReasonCode } from "../generated/operations.ts";
import { keyOf, sentencesIn } from "../sources/source.ts";
import { candidatesOn, type Result, SENTENCES_A_PAGE } from "./use-summary.ts";

const MARKS: Partial<Record<ReasonCode, string>> = { PICKED: "picked", PINNED: "picked pinned", EXCLUDED: "excluded" };

export const idOfSentence = (place: number) => `sentence-${place}`;

/** One page of the documents, cut from their own text by the sentences' offsets. */
export function SourceText({ result, page, selected }: { result: Result; page: number; selected?: number }) {
  const { sources, summary } = result;
  const nodes = candidatesOn(result, page);
  const total = sentencesIn(sources);
  const shadeOf = shading(nodes);
  const inBaseline = new Set(summary.rationale?.baseline.sentences.map(keyOf));
  const documentIndices = [...new Set(nodes.map(({ documentIndex }) => documentIndex))];

  return documentIndices.map((documentIndex) => {
    const { name, text, language, structure } = sources[documentIndex];
    const headings = new Set(structure?.headings);
    const own = nodes.filter((node) => node.documentIndex === documentIndex);
    const firstPlace = page * SENTENCES_A_PAGE + nodes.indexOf(own[0]);
    return (
      // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot stand in a list box
      <div key={documentIndex} role="group" aria-label={name}>
        <div className="document-name" aria-hidden>
          <span className="number">{documentIndex + 1}</span> <bdi>{name}</bdi>
        </div>
        <div className="prose" lang={language} dir="auto">
          {own.map((node, at) => {
            const { start } = node.sentence;
            const place = firstPlace + at;
            const marks = [MARKS[node.reason.code], inBaseline.has(keyOf(node)) && "in-baseline"].filter(Boolean);
            return (
              <Fragment key={start}>
                {at > 0 && gapIn(text.slice(own[at - 1].sentence.end, start))}
                {/* biome-ignore lint/a11y/useFocusableInteractive: the list box keeps the focus */}
                <span
                  id={idOfSentence(place)}
                  data-place={place}
                  role="option"
                  aria-selected={place === selected}
                  aria-posinset={place + 1}
                  aria-setsize={total}
                  aria-description={marks.join(" ") || undefined}
                  className={["sentence", ...marks, ...(headings.has(start) ? ["heading"] : [])].join(" ")}
                  style={{ "--shade": shadeOf(node) } as CSSProperties}
                >
                  {node.sentence.text}
                </span>
              </Fragment>
            );
          })}
        </div>
      </div>
    );
  });
}

/** A blank line becomes a small space between paragraphs. Bullets and the like stay. */
function gapIn(gap: string) {
  const [before, after] = gap.split(/\n\s*\n(.*)/s);
  if (after === undefined) return gap;
  return (
    <>
      {before}
      <span className="paragraph-end" />
      {after}
    </>
  );
}

/** By rank, within 0…1, since a few very low scores would otherwise leave the rest all alike. */
function shading(nodes: ExplainedFragment[]) {
  const scores = nodes.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  return ({ score }: ExplainedFragment) =>
    score === null ? 0 : (scores.indexOf(score) / Math.max(1, scores.length - 1)) ** 2;
}
