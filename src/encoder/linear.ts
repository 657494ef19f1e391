import type { Precision } from "./encoder.ts";
import { toHalf } from "./half.ts";
import type { OnnxWriter } from "./onnx-writer.ts";
import { roundWeights } from "./round-weights.ts";

/** Multiplies each token by a matrix, which is given as PyTorch stores it: one row for each output. */
export type Linear = (graph: OnnxWriter, input: string, weights: Float32Array, inputs: number) => string;

export const LINEAR: Record<Precision, Linear> = { fp32: floatProduct, fp16: halfProduct, int8: integerProduct };

function floatProduct(graph: OnnxWriter, input: string, weights: Float32Array, inputs: number): string {
  return graph.node("MatMul", [input, graph.constant(transpose(weights, inputs), [inputs, weights.length / inputs])]);
}

function halfProduct(graph: OnnxWriter, input: string, weights: Float32Array, inputs: number): string {
  const matrix = graph.constant(toHalf(transpose(weights, inputs)), [inputs, weights.length / inputs]);
  return graph.node("MatMul", [input, matrix]);
}

function transpose(weights: Float32Array, inputs: number): Float32Array {
  const outputs = weights.length / inputs;
  const transposed = new Float32Array(weights.length);
  for (let output = 0; output < outputs; output++) {
    for (let at = 0; at < inputs; at++) transposed[at * outputs + output] = weights[output * inputs + at];
  }
  return transposed;
}

/**
 * Each token has its own scale. ONNX Runtime's own dynamic int8 shares one across the batch, which would make a
 * sentence's vector depend on its neighbours, and so unfit for a cache.
 */
function integerProduct(graph: OnnxWriter, input: string, weights: Float32Array, inputs: number): string {
  const { levels, scales } = roundWeights(weights, inputs);
  const step = graph.constant(Float32Array.of(1 / 127), []);
  const zero = graph.constant(Uint8Array.of(128), []);
  const top = graph.node("ReduceMax", [graph.node("Abs", [input]), graph.constant(BigInt64Array.of(-1n))]);
  const rounded = graph.node("QuantizeLinear", [graph.node("Div", [input, top]), step, zero]);
  const matrix = graph.constant(levels, [inputs, scales.length]);
  const product = graph.node("com.microsoft:MatMulIntegerToFloat", [
    rounded,
    matrix,
    step,
    graph.constant(scales),
    zero,
  ]);
  return graph.node("Mul", [product, top]);
}
