// What the engine tells whoever keeps metrics. While nobody listens it costs nothing.
import { channel } from "node:diagnostics_channel";

export interface StageReport {
  stage: string;
  seconds: number;
}

/** Of one call's distinct texts, how many each layer supplied. `shared` ones were on their way for another call. */
export type VectorReport = Record<"memory" | "shared" | "database" | "encoder", number>;

export const stages = channel("gistql:stage");
export const vectorSources = channel("gistql:vectors");

export async function timed<Result>(stage: string, work: () => Promise<Result>): Promise<Result> {
  const started = performance.now();
  try {
    return await work();
  } finally {
    stages.publish({ stage, seconds: (performance.now() - started) / 1000 } satisfies StageReport);
  }
}
