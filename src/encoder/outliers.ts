import type { Linear } from "./linear.ts";

/** The channels of a model's states that run far above the rest, each with the factor that evens it out. */
export type Outliers = Record<number, number>;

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
