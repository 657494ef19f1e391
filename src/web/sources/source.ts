import type { QuoteFragment, SummarizeInput, TextFragment } from "../generated/operations.ts";

/** A document as the server read it. */
export interface Source extends TextFragment {
  name: string;
  isPasted?: boolean;
}

/** A sentence of the cluster. */
export interface Located {
  documentIndex: number;
  sentence: QuoteFragment;
  /** As a summary quotes it. */
  text?: string;
}

/** Adds sources, and numbers a name that is taken, so that a citation means one document. */
export function withSources(sources: Source[], more: Source[]): Source[] {
  const taken = new Set(sources.map(({ name }) => name));
  const named = more.map((source) => {
    let { name } = source;
    for (let copy = 2; taken.has(name); copy++) name = `${source.name} (${copy})`;
    taken.add(name);
    return name === source.name ? source : { ...source, name };
  });
  return [...sources, ...named];
}

/** A file goes as the text that was read from it, so that it is uploaded and parsed only once. */
export function inputOf(sources: Source[]): SummarizeInput {
  if (sources.every(({ id }) => id)) return { documentIds: sources.map(({ id }) => id as string) };
  return { documents: sources.map(({ text, title, language, structure }) => ({ text, title, language, structure })) };
}

export const sentencesIn = (sources: Source[]) =>
  sources.reduce((total, { sentences }) => total + sentences.totalCount, 0);

export const isAt = (one: Located, other: Located) =>
  one.documentIndex === other.documentIndex && one.sentence.index === other.sentence.index;

export const keyOf = ({ documentIndex, sentence }: Located) => `${documentIndex}-${sentence.index}`;

/** Its place in the whole cluster, from 0. */
export const placeOf = (sources: Source[], { documentIndex, sentence }: Located) =>
  sentencesIn(sources.slice(0, documentIndex)) + sentence.index;

/** Counted from 1, as the reasons count. */
export const whereIs = ({ sentence: { index, page, startTime } }: Located) =>
  `sentence ${index + 1}${page ? `, page ${page}` : ""}${typeof startTime === "number" ? `, at ${clockOf(startTime)}` : ""}`;

/** As a player shows it: 0:07, or 1:02:07. */
function clockOf(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) =>
    `${Math.floor(part)}`.padStart(2, "0"),
  );
  return parts.join(":").replace(/^(?:00:)?0?/, "");
}
