import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import type { InferenceSession } from "onnxruntime-node";
import { type Backend, runtimeFolder } from "./device.ts";

/** With CUDA, it fails where CUDA cannot start. */
export function openSession(path: string, backend: Backend, options: InferenceSession.SessionOptions = {}) {
  return onnxRuntime.InferenceSession.create(path, {
    executionProviders: [backend],
    intraOpNumThreads: availableParallelism(),
    logSeverityLevel: 3,
    // Otherwise idle threads spin after a run, just when the server and the database need the cores.
    extra: { session: { force_spinning_stop: "1" } },
    ...options,
  });
}

// Only the processes that run a model import this file, since it changes their environment.

// Otherwise creating a session writes a device id and tries to report it.
process.env.ORT_DISABLE_TELEMETRY = "1";
// From the H100 on, attention would otherwise build a cuDNN graph for each new shape of batch, and keep it for good.
process.env.ORT_ENABLE_CUDNN_FLASH_ATTENTION ??= "0";

/** Import only types from onnxruntime-node itself, which an installed gistql lacks. */
export const onnxRuntime: typeof import("onnxruntime-node") = createRequire(import.meta.url)(runtimeFolder());
