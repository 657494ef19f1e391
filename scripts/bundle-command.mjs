// Joins the command's modules, and zod's, into a few files. Node takes most of a millisecond to load a module, and a
// summary imports about 300. The library, and the entry points of threads and child processes, stay as tsc wrote them.
import { copyFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "rolldown";

/** package-file.js finds the package's files from its own place. */
function staysOutside(id, importer, isResolved) {
  if (isResolved) return id === resolve("dist/lib/package-file.js");
  return Boolean(importer) && !id.startsWith(".") && id !== "zod";
}

await build({
  input: "dist/cli/main.js",
  platform: "node",
  external: staysOutside,
  makeAbsoluteExternalsRelative: true,
  output: { dir: "dist/cli", chunkFileNames: "bundle-[name]-[hash].js" },
});
copyFileSync("node_modules/zod/LICENSE", "dist/cli/bundle-zod.LICENSE");
