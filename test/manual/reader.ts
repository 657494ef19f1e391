import { execFile } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { afterAll, beforeAll, expect } from "vitest";
import { clientOf } from "../support/api.ts";
import { environmentFor, MAIN, startService } from "../support/commands.ts";
import { temporaryFolder } from "../support/folders.ts";
import { eventually } from "../support/jobs.ts";

const BETWEEN_BLOCKS = "<end of block>";

/** Someone who follows the manual: beside a running server, in a folder with gistql installed and the examples. */
export function useReader() {
  const env = environmentFor(temporaryFolder());
  // A program cannot open the embedded database that the server holds.
  const libraryEnv = environmentFor(temporaryFolder());
  const services = {};
  let folder;
  let latestJob;
  const api = clientOf(() => `${services[4000].origin}/graphql`);

  beforeAll(async () => {
    services[4000] = await startService("serve", env);
  });
  afterAll(() => Promise.all(Object.values(services).map(({ stop }) => stop())));

  async function withRealPorts(code) {
    if (code.includes("127.0.0.1:4001")) services[4001] ??= await startService("encoder", env);
    return code.replace(/(?:http:\/\/)?(?:127\.0\.0\.1|localhost):(400[01])/g, (_, port) => services[port].origin);
  }

  function run(file, args, variables) {
    const PATH = [join(folder, "node_modules/.bin"), variables.PATH].join(delimiter);
    // npx must never look for the command in a registry.
    const options = { cwd: folder, env: { ...variables, PATH, npm_config_offline: "true", npm_config_yes: "false" } };
    return new Promise((resolve) => {
      execFile(file, args, options, (error, stdout, stderr) =>
        resolve({ failed: !!error, stdout, stderr }),
      ).stdin.end();
    });
  }

  const corpora = async () =>
    (await api.data("{ corpora { nodes { name jobs { id createdAt finishedAt } } } }")).corpora.nodes;

  /** Each example starts after the jobs of the one before have ended, and `$id` is the latest of those. */
  const awaitJobs = () =>
    eventually(async () => {
      const jobs = (await corpora()).flatMap(({ jobs }) => jobs);
      expect(jobs.filter(({ finishedAt }) => !finishedAt)).toEqual([]);
      latestJob = jobs.sort((a, b) => a.createdAt.localeCompare(b.createdAt)).at(-1)?.id;
    });

  return {
    async startPage() {
      for (const { name } of await corpora())
        await api.data("mutation ($name: String!) { corpusDelete(name: $name) { deleted } }", { name });
      folder = temporaryFolder();
      cpSync("examples", join(folder, "examples"), { recursive: true });
      mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
      const clients = ["openai", "cohere-ai", "@langchain", "@modelcontextprotocol"].map((name) => [
        name,
        `node_modules/${name}`,
      ]);
      const links = { gistql: ".", ".bin/gistql": MAIN, ...Object.fromEntries(clients) };
      for (const [name, target] of Object.entries(links))
        symlinkSync(resolve(target), join(folder, "node_modules", name));
    },

    async graphql(code) {
      const reply = await api.send(code, code.includes("$id") ? { id: latestJob } : undefined);
      await awaitJobs();
      return { failed: "errors" in reply, stdout: JSON.stringify(reply), stderr: "" };
    },

    async sh(code) {
      expect(code, "it would not end, so say what it needs").not.toMatch(/gistql (serve|worker|encoder)|docker /);
      const result = await run("bash", ["-euo", "pipefail", "-c", await withRealPorts(code)], env);
      await awaitJobs();
      // curl succeeds whatever the reply says.
      return { ...result, failed: result.failed || result.stdout.includes('{"errors":') };
    },

    /** In isolated mode and without site packages, so that only the standard library is there. */
    python: async (code) => run("python3", ["-I", "-S", "-c", await withRealPorts(code)], env),

    /** A page's blocks are one program, which must end by itself. Returns a result for each. */
    async js(blocks) {
      const program = blocks.join(`\nconsole.log("${BETWEEN_BLOCKS}");\n`);
      writeFileSync(join(folder, "example.mjs"), await withRealPorts(program));
      const { failed, stdout, stderr } = await run(process.execPath, ["example.mjs"], libraryEnv);
      expect(failed, stderr).toBe(false);
      return stdout.split(BETWEEN_BLOCKS).map((stdout) => ({ failed, stdout, stderr }));
    },
  };
}
