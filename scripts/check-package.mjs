// Installs gistql outside the checkout, from a tarball and from the last commit's git URL, and uses it as a user would.
// Usage: npm run check:package -- [SOURCE-PLACE…], such as git-global
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

const CHECKOUT = fileURLToPath(new URL("..", import.meta.url));
const USUAL = ["tarball-global", "git-project"];
const NPM_FLAGS = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];
/** npm 12 refuses a git URL without it, and older ones ignore it. */
const INSTALL = ["install", "--allow-git=root"];
const SNOW = "Snow closed the upper road on three days.";
const TIMEOUT_MS = 600_000;

const root = mkdtempSync(join(tmpdir(), "gistql-package-"));
// What `npm run` took from the checkout's .npmrc would not reach a user, and nor would its tools.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_(onnx|local_prefix)|package|lifecycle)/.test(name)),
);
env.PATH = env.PATH.split(":")
  .filter((folder) => !folder.endsWith("node_modules/.bin"))
  .join(":");
Object.assign(env, {
  CC: "false",
  CXX: "false",
  GISTQL_DATABASE_URL: "",
  DATABASE_URL: "",
  GISTQL_API_KEYS: "",
  GISTQL_READ_KEYS: "",
});

const SOURCES = {
  async tarball({ folder, run }) {
    await run("npm", ["pack", CHECKOUT, ...NPM_FLAGS]);
    return join(folder, readdirSync(folder)[0]);
  },
  git: async ({ run }) =>
    `git+${pathToFileURL(CHECKOUT)}#${(await run("git", ["-C", CHECKOUT, "rev-parse", "HEAD"])).trim()}`,
};

const PLACES = {
  async project(user, source) {
    writeFileSync(join(user.folder, "package.json"), '{ "type": "module" }');
    await user.run("npm", [...INSTALL, source, ...NPM_FLAGS]);
    await useCommand(user, "node_modules/.bin/gistql", "node_modules/gistql");
    await useLibrary(user);
    await useLangChain(user);
  },
  async global(user, source) {
    await user.run("npm", [...INSTALL, "--global", "--install-links", "--prefix", user.folder, source, ...NPM_FLAGS]);
    await useCommand(user, "bin/gistql", "lib/node_modules/gistql");
  },
};

await Promise.all((process.argv.length > 2 ? process.argv.slice(2) : USUAL).map(tryInstall));
rmSync(root, { recursive: true, force: true });

async function tryInstall(name) {
  const [source, place] = name.split("-");
  const user = userIn(join(root, name));
  try {
    await PLACES[place](user, await SOURCES[source](user));
    console.log(`ok: ${name}`);
  } catch (error) {
    console.log(`FAILED: ${name}: ${error.stack}\n${error.stdout ?? ""}`);
    process.exitCode = 1;
  }
}

function userIn(folder) {
  mkdirSync(folder);
  const options = { cwd: folder, env: { ...env, GISTQL_DATA_DIR: join(folder, "data") }, timeout: TIMEOUT_MS };
  return { folder, options, run: async (file, args) => (await promisify(execFile)(file, args, options)).stdout };
}

async function useCommand({ folder, options, run }, bin, installed) {
  const gistql = join(folder, bin);
  assert.ok(existsSync(join(folder, installed, "vendor/onnxruntime-node/LICENSE")));
  const summarize = ["summarize", "--query", "snow", "--sentences", "1", join(installed, "examples/en/bus-report.txt")];
  assert.equal(await run(gistql, summarize), `${SNOW}\n`);

  const server = spawn(gistql, ["serve", "--port", "0"], options);
  const exited = once(server, "exit");
  try {
    const [greeting] = await Promise.race([once(server.stdout, "data"), exited]);
    const request = /^curl .*/m.exec(greeting) ?? assert.fail(`the server did not start: ${server.stderr.read()}`);
    assert.match(JSON.parse(await run("sh", ["-c", request[0]])).data.summarize.text, /400 homes/);
    const [, address] = /^Open (\S+)/m.exec(greeting);
    await usePage(address);
    await useMcp(address);
    // The readers of files load in threads of their own, and only now.
    writeFileSync(join(folder, "note.md"), "# Weather\n\nRain **fell** all day in the valley.\n");
    assert.equal(await run(gistql, ["summarize", "--sentences", "1", "note.md"]), "Rain fell all day in the valley.\n");
    const chinese = join(CHECKOUT, "test/fixtures/formats/cjk-font.pdf");
    assert.match(await run(gistql, ["summarize", "--method", "lead", chinese]), /市政府/);
  } finally {
    server.kill();
    await exited;
  }
  assert.deepEqual(await exited, [0, null]);
}

async function usePage(address) {
  const read = async (path) => {
    const response = await fetch(new URL(path, address));
    assert.equal(response.status, 200, path);
    return response.text();
  };
  const [, script] = /<script [^>]*src="(.*?)"/.exec(await read("/"));
  assert.match(await read(script), /Thornwick/);
  assert.match(await read("assets/licenses.txt"), /^## react-dom /m);
}

/** The SDK loads only with the first request. */
async function useMcp(address) {
  const response = await fetch(new URL("/mcp", address), {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });
  assert.match(await response.text(), /"summarize_cluster"/);
}

async function useLibrary(user) {
  assert.equal(JSON.parse(await runProgram(user, "consumer", false)).text, SNOW);
}

async function useLangChain(user) {
  assert.ok(!existsSync(join(user.folder, "node_modules/@langchain")), "the optional peer was installed");
  await user.run("npm", [...INSTALL, "@langchain/core@1", ...NPM_FLAGS]);
  // LangChain's own declarations are not ours to check.
  assert.equal(await runProgram(user, "langchain", true), `${SNOW}\n`);
}

/** Compiles one of test/package, and returns what it prints. */
async function runProgram({ folder, run }, name, skipLibCheck) {
  copyFileSync(join(CHECKOUT, `test/package/${name}.ts`), join(folder, `${name}.ts`));
  const strictly = ["--strict", "--module", "nodenext", "--target", "es2022", "--skipLibCheck", `${skipLibCheck}`];
  await run(process.execPath, [join(CHECKOUT, "node_modules/typescript/bin/tsc"), ...strictly, `${name}.ts`]);
  return run(process.execPath, [`${name}.js`]);
}
