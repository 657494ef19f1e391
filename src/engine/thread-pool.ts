import type { ResourceLimits } from "node:worker_threads";
import type { Tinypool } from "tinypool";
import { packageFile } from "../package-file.ts";

const IDLE_MS = 30_000;

/** Threads that run a file of the package. They start when there is work, and end when they have been idle. */
export async function openThreadPool(
  file: string,
  maxThreads: number,
  resourceLimits?: ResourceLimits,
): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  return new Tinypool({
    filename: packageFile(file),
    minThreads: 0,
    maxThreads,
    idleTimeout: IDLE_MS,
    execArgv: [],
    resourceLimits,
  });
}
