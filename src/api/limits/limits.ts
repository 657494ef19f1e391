import { GistqlError } from "../../lib/errors.ts";

const MB = 2 ** 20;

/** docs/limits.md states each of these. */
export const LIMITS = {
  bodyBytes: 32 * MB,
  /** JSON.parse cannot be paused, and its time goes on values far more than on bytes. */
  jsonValues: 300_000,
  jsonDepth: 100,
  queryCharacters: 4_000_000,
  tokens: 15_000,
  /** These three count a fragment once for each use. */
  fields: 2000,
  aliases: 200,
  depth: 20,
  /** It is written once for each item of a list. */
  aliasCharacters: 100,
  /** Validation compares each pair of them. */
  repeats: 30,
  cost: 5_000_000,
  /** Calls to the language model. They cost money and hardly any work here, so they are counted apart. */
  reviews: 20,
  inFlight: { requests: 256, bytes: 128 * MB, cost: 10_000_000 },
};

export type Limits = typeof LIMITS;

export const count = (amount: number) => Math.ceil(amount).toLocaleString("en");
export const megabytes = (bytes: number) => `${+(bytes / MB).toFixed(3)} MB`;

export function pastLimit(problem: string): GistqlError {
  return new GistqlError("LIMIT_EXCEEDED", problem);
}
