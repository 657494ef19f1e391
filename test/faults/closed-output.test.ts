import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { environmentFor, MAIN } from "../support/commands.ts";
import { temporaryFolder } from "../support/folders.ts";
import { eventually } from "../support/jobs.ts";
import { freePort } from "./support/own-postgres.ts";

it.each(["serve", "encoder"])("gistql %s goes on when nobody is left to read its output", async (name) => {
  const port = await freePort();
  const child = spawn(process.execPath, [MAIN, name, "--port", `${port}`], { env: environmentFor(temporaryFolder()) });
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "exit");
  child.stdout.destroy();
  child.stderr.destroy();
  const readiness = async () => (await fetch(`http://127.0.0.1:${port}/ready`)).status;

  // The greeting is written as soon as the model is ready.
  await Promise.race([eventually(async () => expect(await readiness()).toBe(200)), exited]);

  expect(await readiness()).toBe(200);
  child.kill();
  expect(await exited).toEqual([0, null]);
});
