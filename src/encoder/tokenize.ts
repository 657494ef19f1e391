import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { TOKENIZER_FILES } from "./graph-files.ts";

export interface Tokens {
  ids: number[];
  truncated: boolean;
}

export function loadTokenizer(folder: string, tokenLimit: number): (text: string) => Tokens {
  const [definition, config] = TOKENIZER_FILES.map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
  const tokenizer = new Tokenizer(definition, config);
  return (text) => {
    const ids: number[] = tokenizer.encode(text).ids;
    if (ids.length <= tokenLimit) return { ids, truncated: false };
    // The closing special token stays.
    return { ids: [...ids.slice(0, tokenLimit - 1), ...ids.slice(-1)], truncated: true };
  };
}
