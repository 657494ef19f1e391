import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { MAIN } from "../support/commands.ts";
import { temporaryFolder } from "../support/folders.ts";
import { commandsUnder, parse } from "../support/program.ts";

it.each(commandsUnder())("has help for $path, with an example that uses it", ({ command, path }) => {
  let help = "";
  command.configureOutput({
    writeOut(text) {
      help += text;
    },
  });
  expect(() => command.parse(["--help"], { from: "user" })).toThrow(expect.objectContaining({ exitCode: 0 }));
  const [, example] = /\nExample:\n {2}gistql (.*)/.exec(help);
  expect(parse(example)).toMatch(new RegExp(`^${path}`));
  expect([command.description(), ...command.options.map(({ description }) => description)]).not.toContain("");
});

it.each([
  [0, ["--version"], {}],
  [2, [], {}],
  [2, ["summarise"], {}],
  [2, ["summarize", "--words", "many"], {}],
  [2, ["summarize"], { GISTQL_DEVICE: "abacus" }],
  [3, ["models", "--fetch", "bert-base-uncased"], { HF_HUB_OFFLINE: "1" }],
])("exits with %i from %j under %j", (status, args, variables) => {
  const empty = { GISTQL_DATA_DIR: temporaryFolder(), HF_HUB_CACHE: temporaryFolder() };
  const env = { ...process.env, ...empty, ...variables };
  const result = spawnSync(process.execPath, [MAIN, ...args], { env, input: "Rain fell.", encoding: "utf8" });
  expect(result).toMatchObject({ status, [status === 0 ? "stderr" : "stdout"]: "" });
});
