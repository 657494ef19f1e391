// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` need no other step.
// It runs before anything is installed, and so imports only Node's own modules.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// npm runs `prepare` just after an install, which may have written the lock file last.
const isOutdated =
  process.env.npm_lifecycle_event !== "prepare" &&
  modified("node_modules/.package-lock.json") < modified("package-lock.json");
if (isOutdated || !existsSync("node_modules/typescript")) {
  console.error("Installing packages…");
  // A global install from git passes its own prefix down to this one.
  run("npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error");
}

const typeSources = [
  "package-lock.json",
  "schema.graphql",
  "prisma/schema.prisma",
  "scripts/generate-resolver-types.mjs",
];
whenChanged("src/store/generated/.stamp", typeSources, () => {
  // Generating needs no schema engine, but Prisma downloads one unless this names an executable.
  run("node node_modules/prisma/build/index.js generate --no-hints", {
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    CHECKPOINT_DISABLE: "1",
  });
  run("node scripts/generate-resolver-types.mjs");
});

const serverFiles = filesUnder("src").filter((path) => !path.startsWith(join("src", "web")));
whenChanged("dist/.stamp", ["tsconfig.json", "package-lock.json", "scripts/bundle-command.mjs", ...serverFiles], () => {
  console.error("Building…");
  for (const name of existsSync("dist") ? readdirSync("dist") : []) {
    if (name !== "web") rmSync(join("dist", name), { recursive: true, force: true });
  }
  run("node node_modules/typescript/bin/tsc");
  run("node scripts/bundle-command.mjs");
  // unpdf lacks the maps that CJK fonts name, and the rest of pdfjs-dist is 20 times their size.
  cpSync("node_modules/pdfjs-dist/cmaps", "dist/cmaps", { recursive: true });
  chmodSync("dist/cli/main.js", 0o755);
});

const operationSources = [
  "package-lock.json",
  "schema.graphql",
  "src/web/api/operations.graphql",
  "scripts/generate-operations.mjs",
];
whenChanged("src/web/generated/.stamp", operationSources, () => run("node scripts/generate-operations.mjs"));

const pageFiles = [...filesUnder("src/web"), ...filesUnder("examples")].filter((path) => !path.endsWith(".stamp"));
whenChanged("dist/web/.stamp", ["package-lock.json", "scripts/build-page.mjs", ...pageFiles], () => {
  console.error("Building the page…");
  run("node scripts/build-page.mjs");
});

function whenChanged(stampFile, sources, build) {
  const hash = createHash("sha256");
  for (const source of sources) hash.update(source).update(readFileSync(source));
  const stamp = hash.digest("hex");
  const current = existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp;
  if (current && !process.argv.includes("--force")) return;
  build();
  writeFileSync(stampFile, stamp);
}

function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile()).sort();
}

function modified(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function run(command, env = {}) {
  try {
    execSync(command, { stdio: ["ignore", 2, 2], env: { ...process.env, ...env } });
  } catch {
    console.error(`Failed: ${command}`);
    process.exit(1);
  }
}
