import { onnxRuntime } from "./onnx-runtime.ts";

const { Tensor } = onnxRuntime;

/** Rows of token ids as one matrix, and the mask that hides its padding. */
export function pad(rows: number[][]) {
  const length = Math.max(...rows.map((row) => row.length));
  const ids = new Int32Array(rows.length * length);
  const mask = new Int32Array(rows.length * length);
  rows.forEach((row, at) => {
    ids.set(row, at * length);
    mask.fill(1, at * length, at * length + row.length);
  });
  return { ids: new Tensor(ids, [rows.length, length]), mask: new Tensor(mask, [rows.length, length]) };
}
