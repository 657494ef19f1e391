import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";
import { unique } from "../../lib/collections.ts";
import { GistqlError } from "../../lib/errors.ts";
import { packageFile } from "../../lib/package-file.ts";
import type { Device, Precision } from "../encoder.ts";

export type Backend = Exclude<Device, "auto">;

interface DeviceChoice {
  backend: Backend;
  precision: Precision;
  /** Why `auto` passed over CUDA. */
  reason?: string;
}

/** What NVIDIA's driver adds on Linux, and what WSL has for any GPU. */
const DRIVER_FILES = ["/dev/nvidiactl", "/dev/dxg"];
const PROBE_TIMEOUT_MS = 60_000;
const MAX_CAUSE = 500;
const cudaNeeds = () =>
  "CUDA needs Linux on x64, a GPU of compute capability 7.5, 8.x, 9.0 or 12.0, an NVIDIA driver, CUDA 13, cuDNN 9, " +
  `and the CUDA provider of ${runtimeRelease()} (see "Installing CUDA" in docs/models.md)`;

/** CUDA runs only the fp16 graph: it has no kernel for the int8 products, and would round fp32 ones to TF32. */
export async function chooseDevice(device: Device, precision?: Precision): Promise<DeviceChoice> {
  const onCpu = (reason?: string): DeviceChoice => ({ backend: "cpu", precision: precision ?? "int8", reason });
  if (device === "cpu") return onCpu();
  if (precision && precision !== "fp16") {
    if (device === "auto") return onCpu(`GISTQL_PRECISION is ${precision}`);
    throw new GistqlError("BAD_USER_INPUT", `CUDA runs fp16, not ${precision}`, "GISTQL_PRECISION");
  }
  // The probe takes a process, which a machine that cannot pass it should not wait for.
  if (device === "auto" && !DRIVER_FILES.some(existsSync)) return onCpu("no NVIDIA driver was found");
  if (device === "auto" && !existsSync(runtimeFile("libonnxruntime_providers_cuda.so"))) {
    return onCpu(`the CUDA provider is not installed. ${cudaNeeds()}`);
  }
  const problem = await probeCuda();
  if (!problem) return { backend: "cuda", precision: "fp16" };
  const reason = `CUDA could not start (${problem}). ${cudaNeeds()}`;
  if (device === "auto") return onCpu(reason);
  throw new GistqlError("ENCODER_UNAVAILABLE", `${reason}.`);
}

export function describeChoice({ backend, precision, reason }: DeviceChoice): string {
  return `Models run on ${backend === "cuda" ? "CUDA" : "the CPU"} in ${precision}${reason ? `: ${reason}` : ""}.`;
}

/** What went wrong, if anything. It has a process of its own, since a broken CUDA library can abort. */
function probeCuda(): Promise<string | undefined> {
  return promisify(execFile)(process.execPath, [packageFile("dist/encoder/local/device-probe.js"), "cuda"], {
    timeout: PROBE_TIMEOUT_MS,
  }).then(
    () => undefined,
    // The name of a library that is missing is only in the runtime's log.
    ({ stdout = "", stderr = "", signal, code }) => {
      const causes = [causeIn(stderr), causeIn(stdout) || `the probe ended with ${signal ?? `code ${code}`}`];
      return unique(causes.filter(Boolean)).join("; ");
    },
  );
}

/** ONNX Runtime puts a time, a node, and its own source file and function before the cause. */
function causeIn(output: string): string {
  return stripVTControlCharacters(output)
    .replace(/^.*(\[ONNXRuntimeError\] : \d+ : \w+ :|Status Message:) /s, "")
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, MAX_CAUSE);
}

const NAME = "onnxruntime-node";
const readManifest = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The release that the graphs are written for, as npm names it. */
function runtimeRelease(): string {
  return `${NAME}@${readManifest(packageFile("")).devDependencies[NAME]}`;
}

/**
 * Where ONNX Runtime is, found without loading it. The package has a copy, which runs only on a CPU. One that is
 * installed beside gistql may have the CUDA provider, and so comes first, unless it is another program's release.
 */
export function runtimeFolder(): string {
  const installed = (createRequire(import.meta.url).resolve.paths(NAME) ?? [])
    .map((modules) => join(modules, NAME))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .find((folder) => `${NAME}@${readManifest(folder).version}` === runtimeRelease());
  return installed ?? packageFile(`vendor/${NAME}`);
}

export function runtimeFile(name: string): string {
  return join(runtimeFolder(), "bin/napi-v6", process.platform, process.arch, name);
}
