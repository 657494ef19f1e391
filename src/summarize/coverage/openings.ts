import { groupBy } from "../../collections.ts";
import type { Sentence } from "../sentences.ts";

/** How many sentences an opening lasts, at most. */
const OPENING = 13;
/** A news story with a subheading or two still tells what matters most at its top. */
const LEAST_SECTIONS_IN_REPORT = 3;

/** 1 for a document's first sentence, falling to 0. In a report each section opens anew, and falls over its own length. */
export function openings(sentences: Sentence[]): number[] {
  return [...groupBy(sentences, ({ documentIndex }) => documentIndex).values()].flatMap((document) => {
    const main = document.filter(({ isFragment }) => !isFragment);
    const sections = groupBy(main, ({ heading }) => heading);
    const headed = [...sections].filter(([heading, { length }]) => heading !== undefined && length > 1);
    if (headed.length < LEAST_SECTIONS_IN_REPORT) return document.map(({ depth }) => fall(depth, OPENING));
    return document.map(({ place, heading }) => fall(place, Math.min(OPENING, sections.get(heading)?.length ?? 1)));
  });
}

function fall(place: number, length: number): number {
  return Math.max(0, 1 - place / length);
}
