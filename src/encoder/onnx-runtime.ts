// Only the processes that run a model import this file, since it changes their environment.
import { createRequire } from "node:module";
import { runtimeFolder } from "./runtime-folder.ts";

// Otherwise creating a session writes a device id and tries to report it.
process.env.ORT_DISABLE_TELEMETRY = "1";
// From the H100 on, attention would otherwise build a cuDNN graph for each new shape of batch, and keep it for good.
process.env.ORT_ENABLE_CUDNN_FLASH_ATTENTION ??= "0";

/** Import only types from onnxruntime-node itself, which an installed gistql lacks. */
export const onnxRuntime: typeof import("onnxruntime-node") = createRequire(import.meta.url)(runtimeFolder());
