import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { packageFile } from "../package-file.ts";

const NAME = "onnxruntime-node";
const readManifest = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The release that the graphs are written for, as npm names it. */
export function runtimeRelease(): string {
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
