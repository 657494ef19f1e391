import type { Encoder, EncoderModel } from "../../encoder/encoder.ts";
import { GistqlError } from "../../lib/errors.ts";

/** The encoder works, but not on one of the texts that it was given. Waiting would not help. */
export class TextFault extends Error {
  override readonly name = "TextFault";
}

export function isOutage(error: unknown): error is GistqlError {
  return error instanceof GistqlError && ["ENCODER_UNAVAILABLE", "OVERLOADED"].includes(error.code);
}

/** Throws if the model is down. */
export async function probe(encoder: Encoder, { name }: EncoderModel): Promise<void> {
  await encoder.encode(name, ["."]);
}

/** Outages that a probe has borne out. Calls can nest, and each further probe could wait for a timeout. */
const confirmed = new WeakSet<Error>();

/** An encoder reports every failure as an outage. Two of them, each followed by a good probe, are a TextFault. */
export async function orTextFault<Result>(
  encoder: Encoder,
  model: EncoderModel,
  embed: () => Promise<Result>,
): Promise<Result> {
  for (let failures = 1; ; failures++) {
    try {
      return await embed();
    } catch (error) {
      const isCurrent = encoder.models.some(({ fingerprint }) => fingerprint === model.fingerprint);
      if (!isOutage(error) || error.code === "OVERLOADED" || !isCurrent || confirmed.has(error)) throw error;
      await probe(encoder, model).catch(() => {
        confirmed.add(error);
        throw error;
      });
      if (failures === 2) throw new TextFault(`A text keeps failing in the encoder. ${error.message}`);
    }
  }
}
