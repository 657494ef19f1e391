// The unit of cost is one field of a reply.
import type { Rationale, Summary } from "../../engine/index.ts";
import { count, type Limits, pastLimit } from "./limits.ts";

/** Text that is read and split, and again for each summary of it. */
export const CHARACTERS_WORKED_ON = 8;
/** Text in a reply. */
export const CHARACTERS_SENT = 100;

/** Of two sentences. */
export const COMPARISONS = 50;

/** Fields that cost far more than one, whatever their text. */
const PRICES: Record<string, number> = {
  "Query.summarize": 500,
  "Cluster.summary": 500,
  "Document.summary": 500,
  "Summary.rationale": 500,
  "Rationale.review": 1000,
  "Sentence.embedding": 1000,
};
const MUTATION = 1000;
/** Each such field runs for every type or field of the schema, and cannot be paced. */
export const INTROSPECTION = 10_000;

export function priceOf(type: string, field: string): number {
  return type === "Mutation" ? MUTATION : (PRICES[`${type}.${field}`] ?? 1);
}

/** These can take another pass over the whole cluster, however little of it they give. */
const SECOND_PASSES = ["Summary.candidates", "Summary.rationale"];
const SENTENCE = 15;

/** What a field costs beyond its price, by what it works on. */
export function extraPriceOf(type: string, field: string): ((parent: unknown, args: unknown) => number) | undefined {
  if (type === "Query" || type === "Mutation") return (_, args) => priceOfValue(args, CHARACTERS_WORKED_ON);
  if (SECOND_PASSES.includes(`${type}.${field}`)) return (summary) => (summary as Summary).sentenceCount * SENTENCE;
  if (field === "review") return (rationale) => (rationale as Rationale).sentenceCount * SENTENCE;
  return undefined;
}

/** One for each value, and its strings by their length. */
export function priceOfValue(value: unknown, charactersToOne: number): number {
  let price = 0;
  for (const waiting = [value]; waiting.length > 0; price++) {
    const next = waiting.pop();
    if (typeof next === "string") price += Math.floor(next.length / charactersToOne);
    else if (typeof next === "object" && next) for (const inner of Object.values(next)) waiting.push(inner);
  }
  return price;
}

export function tooCostly({ cost }: Limits) {
  return pastLimit(`A request may have a cost of at most ${count(cost)}. Ask for smaller pages, or fewer summaries.`);
}
