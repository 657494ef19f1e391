import type { Embedding } from "../../encoder/encoder.ts";
import { unique } from "../../lib/collections.ts";
import { type Source, titlesOf, withVectors } from "../../summarize/analysis/source.ts";
import type { Embedded } from "./vector-cache.ts";

export type Embed = (texts: string[]) => Promise<Embedded>;

/** What of a source a method needs encoded. Its sentences always are. */
export interface Wanted {
  /** Only these sentences. */
  shortlist?: number[];
  titles?: boolean;
  query?: string;
}

export async function embedSource(source: Source, embed: Embed, { shortlist, titles, query }: Wanted) {
  const sentences = source.documents.flatMap(({ sentences }) => sentences);
  const texts = shortlist?.map((index) => sentences[index]) ?? sentences;
  const titleTexts = titles ? titlesOf(source.documents) : [];
  const { embeddings, encoded, cached } = await embed([...texts, ...titleTexts].concat(query ?? []));
  const all = embeddings.map(({ vector }) => vector);
  const encodedSource: Source = {
    ...withVectors(source, all.slice(0, texts.length), shortlist),
    titleVectors: all.slice(texts.length, texts.length + titleTexts.length),
    ...(query && { query: { text: query, vector: all.at(-1) } }),
  };
  const truncated = embeddings.filter((embedding) => embedding.truncated).length;
  return { source: encodedSource, encoded, distinct: encoded + cached, truncated };
}

/** Embeds each text once for a summary and its baselines, even under `cache: NONE`. Later calls count it as cached. */
export function embedOnce(embed: Embed): Embed {
  const known = new Map<string, { batch: Promise<Embedded>; at: number }>();
  return async (texts) => {
    const distinct = unique(texts);
    const novel = distinct.filter((text) => !known.has(text));
    const batch = embed(novel);
    for (const [at, text] of novel.entries()) known.set(text, { batch, at });
    const places = texts.flatMap((text) => known.get(text) ?? []);
    const batches = unique([batch, ...places.map((place) => place.batch)]);
    const results = await Promise.all(batches);
    const embeddings = places.map((place): Embedding => results[batches.indexOf(place.batch)].embeddings[place.at]);
    return { embeddings, encoded: results[0].encoded, cached: distinct.length - results[0].encoded };
  };
}
