// A definition imports its command only when that runs, so that none waits for another's packages to load.
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packageFile } from "../lib/package-file.ts";
import { defineCache } from "./definitions/cache.ts";
import { defineCorpus } from "./definitions/corpus.ts";
import { defineEval } from "./definitions/eval.ts";
import { example } from "./definitions/help.ts";
import { defineModels } from "./definitions/models.ts";
import { defineServices } from "./definitions/services.ts";
import { defineSummarize } from "./definitions/summarize.ts";
import { EXIT_CODES_HELP } from "./exit-codes.ts";

export function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
  const program = new Command("gistql")
    .description(description)
    .version(version)
    .exitOverride()
    .addHelpText("after", EXIT_CODES_HELP)
    .addHelpText("after", example("summarize --explain article.txt"));
  for (const define of [defineSummarize, defineServices, defineModels, defineCorpus, defineCache, defineEval])
    define(program);
  return program;
}
