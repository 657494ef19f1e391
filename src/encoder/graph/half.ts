import { lazy } from "../../lib/collections.ts";

/** What rounds to infinity in half precision. */
const TOO_LARGE = 65520;
const SMALLEST_NORMAL = 2 ** -14;

const valuesOfHalves = lazy(() => Float32Array.from({ length: 2 ** 16 }, (_, half) => valueOfHalf(half)));

/** The bits of the nearest IEEE 754 half-precision floats. Node 20 has no Float16Array. */
export function toHalf(values: Float32Array): Uint16Array {
  const bits = new Uint32Array(values.buffer, values.byteOffset, values.length);
  const halves = new Uint16Array(values.length);
  for (let at = 0; at < values.length; at++) {
    const size = Math.abs(values[at]);
    if (!(size < TOO_LARGE)) throw new Error(`a weight of ${values[at]} does not fit in fp16`);
    // The exponent's bias goes from 127 to 15, and the last 13 bits are rounded off.
    const magnitude =
      size < SMALLEST_NORMAL ? Math.round(size * 2 ** 24) : ((bits[at] & 0x7fffffff) - (112 << 23) + 0x1000) >>> 13;
    halves[at] = ((bits[at] >>> 16) & 0x8000) | magnitude;
  }
  return halves;
}

export function fromHalf(halves: Uint16Array): Float32Array {
  const table = valuesOfHalves();
  const values = new Float32Array(halves.length);
  for (let at = 0; at < halves.length; at++) values[at] = table[halves[at]];
  return values;
}

/** A bfloat16 is the upper half of a float. */
export function fromBrainFloat(halves: Uint16Array): Float32Array {
  return new Float32Array(new Uint32Array(halves).map((half) => half << 16).buffer);
}

function valueOfHalf(half: number): number {
  const sign = half & 0x8000 ? -1 : 1;
  const exponent = (half >> 10) & 31;
  const fraction = (half & 1023) / 1024;
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * SMALLEST_NORMAL);
}
