// Tokens as OpenAI's language models count them.
import { createRequire } from "node:module";
import type { EncodingName } from "gpt-tokenizer/mapping";
import { memoize } from "../lib/collections.ts";

export const TOKENIZERS = ["O200K", "CL100K"] as const;
export type Tokenizer = (typeof TOKENIZERS)[number];

export const DEFAULT_TOKENIZER: Tokenizer = "O200K";

const ENCODINGS: Record<Tokenizer, EncodingName> = { O200K: "o200k_base", CL100K: "cl100k_base" };

/** By default "<|endoftext|>" in a text is an error. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** A vocabulary takes megabytes, so each loads on first use. The encoder is our own, and not one that a host program shares. */
const encoderOf = memoize((tokenizer: Tokenizer) => {
  const require = createRequire(import.meta.url);
  const { GptEncoding }: typeof import("gpt-tokenizer/GptEncoding") = require("gpt-tokenizer/GptEncoding");
  const name = ENCODINGS[tokenizer];
  const encoder = GptEncoding.getEncodingApi(name, () => require(`gpt-tokenizer/bpeRanks/${name}`).default);
  // Its cache would keep the users' words after their texts were deleted.
  encoder.setMergeCacheSize(0);
  return encoder;
});

export function countTokens(text: string, tokenizer: Tokenizer): number {
  return encoderOf(tokenizer).countTokens(text, AS_PLAIN_TEXT);
}
