// What the service and its client agree on.
import { z } from "zod";
import type { Vector } from "../../lib/math.ts";

export const REQUEST_LIMITS = { texts: 2048, textCharacters: 100_000, queryCharacters: 10_000, bodyBytes: 8 * 2 ** 20 };

const listedSchema = z.looseObject({
  name: z.string().min(1),
  fingerprint: z.string().regex(/^\w{1,128}$/),
  languages: z.array(z.string()),
  tokenLimit: z.int().positive(),
});

export const rerankersSchema = z.array(listedSchema);
export const modelsSchema = z.array(
  listedSchema.extend({ dimensions: z.int32().positive(), poolSimilarityPrior: z.number().optional() }),
);

/** OpenAI's `base64` encoding: little-endian 32-bit floats. */
export function toBase64(vector: Vector): string {
  return Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString("base64");
}

/** Bytes that do not make whole floats give an empty vector. */
export function fromBase64(text: string): Vector {
  const bytes = Uint8Array.from(Buffer.from(text, "base64"));
  return new Float32Array(bytes.length % Float32Array.BYTES_PER_ELEMENT === 0 ? bytes.buffer : new ArrayBuffer(0));
}
