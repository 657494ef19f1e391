// Copies ONNX Runtime into vendor/, to ship with the package. As a dependency it would run its install script, which
// downloads the CUDA provider, and fails the whole install where it cannot.
// An install from git builds where it will run, and so needs one platform. A tarball needs --all-platforms.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const [SOURCE, COPY] = ["node_modules/onnxruntime-node", "vendor/onnxruntime-node"];
const BINARIES = "bin/napi-v6";
/** Source maps, a GPU's providers, and a second copy of macOS's library under a name that the binding does not use. */
const UNUSED = /\.map$|_providers_|\.\d+\.\d+\.\d+\.dylib$/;

const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const { name, version, license, main } = readManifest(SOURCE);

if (!existsSync(join(COPY, "package.json")) || readManifest(COPY).version !== version) {
  rmSync(COPY, { recursive: true, force: true });
}
const platforms = process.argv.includes("--all-platforms")
  ? readdirSync(join(SOURCE, BINARIES))
  : [join(process.platform, process.arch)];
// Where the runtime has no build, the methods that need no encoder and the encoder service's client still work.
for (const folder of ["dist", ...platforms.map((platform) => join(BINARIES, platform))]) {
  if (!existsSync(join(SOURCE, folder))) continue;
  cpSync(join(SOURCE, folder), join(COPY, folder), {
    recursive: true,
    force: false,
    filter: (path) => !UNUSED.test(basename(path)),
  });
}
cpSync("licenses/onnxruntime", COPY, { recursive: true });
writeFileSync(join(COPY, "package.json"), JSON.stringify({ name, version, license, main, type: "commonjs" }, null, 2));
