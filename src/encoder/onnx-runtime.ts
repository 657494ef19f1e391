import { createRequire } from "node:module";
import { runtimeFolder } from "./runtime-folder.ts";

/** Import only types from onnxruntime-node itself, which an installed gistql lacks. */
export const onnxRuntime: typeof import("onnxruntime-node") = createRequire(import.meta.url)(runtimeFolder());
