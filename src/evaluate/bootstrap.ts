import { createHash } from "node:crypto";

export const RESAMPLES = 2000;
const TAIL = 0.025;

/** A mean, and what it came to in each resampling of the clusters. */
export interface Resampled {
  mean: number;
  resamples: Float64Array;
}

/** A difference of means with its 95% interval. */
export interface Interval {
  difference: number;
  low: number;
  high: number;
}

/** Every series has a value for each cluster, and all are resampled by the same draws, which is what pairs them. */
export function resample(series: number[][], seed: string): Resampled[] {
  const { length } = series[0];
  const results = series.map((values) => ({
    mean: values.reduce((a, b) => a + b) / length,
    resamples: new Float64Array(RESAMPLES),
  }));
  for (let round = 0; round < RESAMPLES; round++) {
    const drawn = draw(`${seed} ${round}`, length, length);
    series.forEach((values, at) => {
      let total = 0;
      for (let next = 0; next < length; next++) total += values[drawn[next]];
      results[at].resamples[round] = total / length;
    });
  }
  return results;
}

/** The mean over files, each of which was resampled by itself. */
export function meanOfResampled(files: Resampled[]): Resampled {
  const meanOf = (value: (file: Resampled) => number) =>
    files.reduce((total, file) => total + value(file), 0) / files.length;
  return {
    mean: meanOf(({ mean }) => mean),
    resamples: new Float64Array(RESAMPLES).map((_, round) => meanOf(({ resamples }) => resamples[round])),
  };
}

/** a − b, with the percentile interval. */
export function intervalOf(a: Resampled, b: Resampled): Interval {
  const differences = a.resamples.map((value, round) => value - b.resamples[round]).sort();
  const cut = Math.floor(TAIL * RESAMPLES);
  return { difference: a.mean - b.mean, low: differences[cut], high: differences[RESAMPLES - 1 - cut] };
}

/** Whole numbers below a limit, evenly spread, and the same for the same seed on any machine. */
export function draw(seed: string, count: number, limit: number): Uint32Array {
  const bytes = createHash("shake256", { outputLength: 4 * count })
    .update(seed)
    .digest();
  return new Uint32Array(count).map((_, at) => (bytes.readUInt32LE(4 * at) / 2 ** 32) * limit);
}
