import { groupBy } from "../../collections.ts";
import { sectionsOfReport } from "../reading/genre.ts";
import type { Sentence } from "../sentences.ts";

/** How many sentences an opening lasts, at most. */
const OPENING = 13;

/** 1 for a document's first sentence, falling to 0. In a report each section opens anew, and falls over its own length. */
export function openings(sentences: Sentence[]): number[] {
  return [...groupBy(sentences, ({ documentIndex }) => documentIndex).values()].flatMap((document) => {
    const sections = sectionsOfReport(document);
    if (!sections) return document.map(({ depth }) => fall(depth, OPENING));
    return document.map(({ place, heading }) => fall(place, Math.min(OPENING, sections.get(heading)?.length ?? 1)));
  });
}

function fall(place: number, length: number): number {
  return Math.max(0, 1 - place / length);
}
