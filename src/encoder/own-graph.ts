import type { InferenceSession } from "onnxruntime-node";
import type { Vector } from "../summarize/math.ts";
import type { Manifest, Pooling } from "./manifests.ts";
import { onnxRuntime } from "./onnx-runtime.ts";
import { pad } from "./pad.ts";

/** The names that the exporters of transformers and of sentence-transformers give. */
const INPUTS = ["input_ids", "attention_mask", "token_type_ids"];
const OUTPUTS = ["last_hidden_state", "token_embeddings"];

/** Runs a model's own ONNX file, which gives a state for each token, and pools those. */
export function ownGraphRunner(session: InferenceSession, { dimensions, pooling = "mean" }: Manifest) {
  const { inputNames, outputNames } = session;
  if (!inputNames.every((name) => INPUTS.includes(name)) || !inputNames.includes("attention_mask"))
    throw new Error(`its ONNX file takes ${inputNames.join(", ")}, but expected ${INPUTS.join(", ")} or the first two`);
  const output = OUTPUTS.find((name) => outputNames.includes(name));
  if (!output) throw new Error(`its ONNX file gives ${outputNames.join(", ")}, but expected ${OUTPUTS.join(" or ")}`);

  return async (rows: number[][]): Promise<Vector[]> => {
    const { ids, mask } = pad(rows);
    const values = [ids.data, mask.data, new Int32Array(ids.size)];
    const feeds = session.inputMetadata.map((input) => {
      const data = values[INPUTS.indexOf(input.name)];
      const isNarrow = input.isTensor && input.type === "int32";
      return [
        input.name,
        isNarrow
          ? new onnxRuntime.Tensor(data, ids.dims)
          : new onnxRuntime.Tensor(BigInt64Array.from(data, BigInt), ids.dims),
      ];
    });
    const { data, dims, type } = (await session.run(Object.fromEntries(feeds), [output]))[output];
    if (type !== "float32" || dims[2] !== dimensions)
      throw new Error(`its ONNX file gives ${dims[2]} ${type} values a token, but expected ${dimensions} float32`);
    return rows.map(({ length }, row) => {
      const start = row * dims[1] * dimensions;
      return pool((data as Float32Array).subarray(start, start + length * dimensions), dimensions, pooling);
    });
  };
}

function pool(states: Float32Array, width: number, pooling: Pooling): Vector {
  const pooled = states.slice(0, width);
  for (let at = width; pooling !== "cls" && at < states.length; at++) {
    const column = at % width;
    pooled[column] = pooling === "max" ? Math.max(pooled[column], states[at]) : pooled[column] + states[at];
  }
  const length = Math.hypot(...pooled);
  return pooled.map((value) => value / length);
}
