import { availableParallelism } from "node:os";
import type { InferenceSession } from "onnxruntime-node";
import type { Backend } from "./device.ts";
import { onnxRuntime } from "./onnx-runtime.ts";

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
