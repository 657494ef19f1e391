import type { Precision } from "../encoder.ts";
import type { Outliers } from "../model/manifests.ts";
import { toHalf } from "./half.ts";
import type { OnnxWriter } from "./onnx-writer.ts";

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

/**
 * Without VNNI, x86 multiplies two neighbouring weights by inputs of up to 255 and adds them in 16 bits, which
 * saturate (vpmaddubsw). So a pair's sum must stay within 128 after both are rounded, and a single weight within a byte.
 */
const LEVELS = 127;

/** Whole numbers, transposed to a row for each input, with one scale for each output. */
export function roundWeights(weights: Float32Array, inputs: number) {
  const outputs = weights.length / inputs;
  const levels = new Int8Array(weights.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = weights.subarray(output * inputs, (output + 1) * inputs);
    scales[output] = largestAloneOrPaired(row) / LEVELS || 1;
    for (let at = 0; at < inputs; at++) levels[at * outputs + output] = Math.round(row[at] / scales[output]);
  }
  return { levels, scales };
}

function largestAloneOrPaired(row: Float32Array): number {
  let top = 0;
  for (let at = 0; at < row.length; at += 2) {
    const second = row[at + 1] ?? 0;
    top = Math.max(top, Math.abs(row[at]), Math.abs(second), Math.abs(row[at] + second));
  }
  return top;
}

/**
 * Divides those channels of the input, and multiplies their weights, as in SmoothQuant (Xiao et al., 2023). The
 * product is the same, but a few channels no longer set the rounding step for all the others.
 */
export function withOutliersMoved(linear: Linear, outliers: Outliers): Linear {
  return (graph, input, weights, inputs) => {
    const factors = Float32Array.from({ length: inputs }, (_, channel) => outliers[channel] ?? 1);
    const evened = graph.node("Mul", [input, graph.constant(factors.map((factor) => 1 / factor))]);
    const heavier = weights.map((weight, at) => weight * factors[at % inputs]);
    return linear(graph, evened, heavier, inputs);
  };
}
