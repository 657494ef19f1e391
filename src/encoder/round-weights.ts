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
